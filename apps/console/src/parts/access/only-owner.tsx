import { Caution } from '../../display/text.tsx';

export const OnlyOwnerCaution = ({ tenants }: { tenants: string[] }) => (
  <Caution>
    This is the only owner of {tenants.join(', ')}. Without one, only an operator can manage members and
    sign-in there, so make someone else an owner first.
  </Caution>
);
