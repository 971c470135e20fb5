import { DialogButton, type DialogButtonProps } from '../../forms/dialog-button.tsx';
import { SlugForm } from '../../forms/slug-form.tsx';
import { useSession } from '../../session/session.tsx';

/** The person becomes its owner. */
export function CreateTenantButton({ look }: Pick<DialogButtonProps, 'look'>) {
  const { api } = useSession();
  return (
    <DialogButton label="Create your own" title="Create a tenant of your own" look={look}>
      <SlugForm
        submit="Create tenant"
        action={(slug) => api.send('POST /v1/me/tenants', { body: { slug } })}
      />
    </DialogButton>
  );
}
