export const NAME_RULE =
  'A name is letters, digits and underscores. It starts with no digit, and not with BERTH_.';

export const isSecretName = (name: string) => /^(?!berth_)[a-z_]\w{0,127}$/i.test(name);
