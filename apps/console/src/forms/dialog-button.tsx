import { Button, Modal, type ModalRootProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { createContext, type ReactNode, use } from 'react';
import { ignoreLostReply } from '../api/errors.ts';
import { BUTTON_LOOKS } from '../display/buttons.tsx';
import { Form } from './form.tsx';
import { ignoreSecondClick } from './use-action.ts';

const CloseContext = createContext(() => {});

export const useCloseDialog = () => use(CloseContext);

export interface DialogButtonProps {
  label: string;
  /** Also names a button in a row, whose label alone would not say which row. */
  title: string;
  look?: keyof typeof BUTTON_LOOKS;
  icon?: ReactNode;
  size?: ModalRootProps['size'];
  children: ReactNode;
}

export function Dialog({ title, children, ...props }: ModalRootProps & { title: string }) {
  return (
    <Modal.Root closeOnClickOutside={false} {...props}>
      <Modal.Overlay />
      <Modal.Content>
        {/* Its `header` would be announced as a second banner. */}
        <Modal.Header role="presentation">
          <Modal.Title fw={620} style={{ overflowWrap: 'anywhere' }}>
            {title}
          </Modal.Title>
          <Modal.CloseButton aria-label="Close" />
        </Modal.Header>
        <Modal.Body style={{ overflowWrap: 'break-word' }}>
          <CloseContext value={props.onClose}>{children}</CloseContext>
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

/** Its content exists only while it is open, so it starts afresh each time and keeps no secret. */
export function DialogButton({ label, title, look = 'row', icon, size, children }: DialogButtonProps) {
  const [isOpen, { open, close }] = useDisclosure();
  // A table's worth of dialogs, mounted as their rows' data arrives, is more nested updates than React allows.
  // It is mounted before it opens, since only then does it give the focus back.
  const [isMounted, { open: mount }] = useDisclosure();
  const isInRow = look === 'row' || look === 'danger';
  return (
    <>
      <Button
        {...BUTTON_LOOKS[look]}
        leftSection={icon}
        aria-label={isInRow ? title : undefined}
        onClick={() => {
          ignoreSecondClick();
          open();
        }}
        onFocus={mount}
        onPointerEnter={mount}
      >
        {label}
      </Button>
      {(isMounted || isOpen) && (
        <Dialog title={title} size={size} opened={isOpen} onClose={close}>
          {children}
        </Dialog>
      )}
    </>
  );
}

export function CloseDialog({ children }: { children: string }) {
  return (
    <Button variant="default" onClick={use(CloseContext)}>
      {children}
    </Button>
  );
}

/** Closes its dialog when it succeeds, unless it has an outcome to show. */
export function DialogForm<Values extends object, Result>(props: Parameters<typeof Form<Values, Result>>[0]) {
  const close = use(CloseContext);
  const cancel = <CloseDialog>Cancel</CloseDialog>;
  if (!props.outcome && !props.onDone) {
    const action = (values: Values) => props.action(values).catch(ignoreLostReply);
    return <Form aside={cancel} isOnce {...props} action={action} outcome={undefined} onDone={close} />;
  }
  const finish = (result: Result) => {
    if (!props.outcome) close();
    return props.onDone?.(result);
  };
  return <Form aside={cancel} isOnce {...props} onDone={finish} />;
}
