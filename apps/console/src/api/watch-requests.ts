import type {
  ChartQuery,
  Charts,
  Entry,
  EntryPage,
  ExceptionDetail,
  ExceptionGroup,
  ExceptionQuery,
  Page,
  Recording,
  RecordingState,
  RetryTask,
  Task,
  TaskDetail,
  TaskQuery,
  Usage,
} from '@berth/contracts';
import type { Http, Query } from './http.ts';

export const watchRequests = ({ get, send }: Http) => ({
  entries: (projectId: string, query: Query) => get<EntryPage>(['projects', projectId, 'entries'], query),
  runningCalls: (projectId: string) => get<Page<Entry>>(['projects', projectId, 'calls']),

  exceptions: (projectId: string, query: Partial<ExceptionQuery>) =>
    get<Page<ExceptionGroup>>(['projects', projectId, 'exceptions'], query),
  exception: (projectId: string, id: string) =>
    get<ExceptionDetail>(['projects', projectId, 'exceptions', id]),

  charts: (projectId: string, query: ChartQuery) => get<Charts>(['projects', projectId, 'charts'], query),
  usage: async (projectId: string) => (await get<Page<Usage>>(['projects', projectId, 'usage'])).data,

  tasks: (projectId: string, query: Partial<TaskQuery>) =>
    get<Page<Task>>(['projects', projectId, 'tasks'], query),
  task: (projectId: string, id: string) => get<TaskDetail>(['projects', projectId, 'tasks', id]),
  cancelTask: (projectId: string, id: string) =>
    send<TaskDetail>('POST', ['projects', projectId, 'tasks', id, 'cancel']),
  retryTask: (projectId: string, id: string, retry: RetryTask) =>
    send<TaskDetail>('POST', ['projects', projectId, 'tasks', id, 'retry'], retry),

  recording: (projectId: string) => get<RecordingState>(['projects', projectId, 'recording']),
  setRecording: (projectId: string, recording: Recording) =>
    send<RecordingState>('PUT', ['projects', projectId, 'recording'], recording),
});
