import type pg from 'pg';

const RESTORED =
  'It was waiting when a backup was made, and Berth has been restored from it. It may have been sent since, and was not sent again.';

/** The installation went on after its backup, so a webhook may have had any of these already. */
export async function dropWaitingDeliveries(client: pg.ClientBase): Promise<void> {
  await client.query(`UPDATE webhook_deliveries SET status = 'failed', error = $1 WHERE status = 'pending'`, [
    RESTORED,
  ]);
  await client.query('UPDATE webhooks SET due_at = now()');
}
