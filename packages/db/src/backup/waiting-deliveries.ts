import type pg from 'pg';

const RESTORED =
  'It was waiting when a backup was made, and Berth has been restored from it. It may have been sent since, and was not sent again.';

/** The installation kept running after its backup, so pending deliveries may have been sent. */
export async function dropWaitingDeliveries(client: pg.ClientBase): Promise<void> {
  await client.query(`UPDATE webhook_deliveries SET status = 'failed', error = $1 WHERE status = 'pending'`, [
    RESTORED,
  ]);
  await client.query('UPDATE webhooks SET due_at = now()');
}
