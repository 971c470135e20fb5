import { keepPreviousData } from '@tanstack/react-query';

export const POLLED = { refetchInterval: 3000, placeholderData: keepPreviousData };
