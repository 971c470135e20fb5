import { ChartQuery, Charts, Usage } from '../api/charts.ts';
import { pageOf } from '../api/common.ts';
import {
  Entry,
  EntryPage,
  EntryQuery,
  ExceptionDetail,
  ExceptionGroup,
  ExceptionQuery,
  FrameQuery,
  FrameSource,
} from '../api/entries.ts';
import { ChangeRecording, RecordingState } from '../api/recording.ts';
import { LogEntry, Trace, TraceDetail, TraceDetailQuery, TraceQuery } from '../api/traces.ts';
import { operations } from './operation.ts';

export const TRACES = operations({
  'GET /v1/projects/:pid/entries': {
    id: 'insights_entries',
    summary: 'Search requests, outbound requests, logs and exceptions, newest first',
    permission: 'read',
    query: EntryQuery,
    reply: EntryPage,
  },
  'GET /v1/projects/:pid/calls': {
    id: 'insights_calls',
    summary: 'List the requests that have been running for a while',
    permission: 'read',
    reply: pageOf(Entry),
  },
  'GET /v1/projects/:pid/exceptions': {
    id: 'insights_listExceptions',
    summary: 'List exceptions by cause, the latest first',
    permission: 'read',
    query: ExceptionQuery,
    reply: pageOf(ExceptionGroup),
  },
  'GET /v1/projects/:pid/exceptions/:id': {
    id: 'insights_getException',
    summary: 'Get one cause, with the code around it',
    permission: 'read',
    reply: ExceptionDetail,
  },
  'GET /v1/projects/:pid/traces/:id/source': {
    id: 'insights_getFrameSource',
    summary: "Get the code around a line of an exception's stack, in the version that ran",
    permission: 'read',
    query: FrameQuery,
    reply: FrameSource,
  },
  'GET /v1/projects/:pid/charts': {
    id: 'insights_charts',
    summary: 'Calls, errors and latency over time, by server, tool and caller',
    permission: 'read',
    query: ChartQuery,
    reply: Charts,
  },
  'GET /v1/projects/:pid/charts/export': {
    id: 'insights_exportUsage',
    summary: 'Download the calls of each caller, as CSV',
    permission: 'read',
    query: ChartQuery,
    status: 200,
  },
  'GET /v1/projects/:pid/usage': {
    id: 'insights_getUsage',
    summary: 'See how much of each limit and quota is in use',
    permission: 'read',
    reply: pageOf(Usage),
  },
  'GET /v1/projects/:pid/recording': {
    id: 'insights_getRecording',
    summary: "See what the project's traces keep",
    permission: 'read',
    reply: RecordingState,
  },
  'PUT /v1/projects/:pid/recording': {
    id: 'insights_setRecording',
    summary: "Choose what the project's traces keep",
    permission: 'manage',
    body: ChangeRecording,
    reply: RecordingState,
  },
  'GET /v1/projects/:pid/traces': {
    id: 'traces_list',
    summary: 'List traces, newest first',
    permission: 'read',
    query: TraceQuery,
    reply: pageOf(Trace),
  },
  'GET /v1/projects/:pid/traces/:id': {
    id: 'traces_get',
    summary: 'Get a trace with its spans',
    permission: 'read',
    query: TraceDetailQuery,
    reply: TraceDetail,
  },
  'GET /v1/projects/:pid/logs': {
    id: 'traces_logs',
    summary: 'List calls and SQL requests with what they printed, newest first',
    permission: 'read',
    query: TraceQuery,
    reply: pageOf(LogEntry),
  },
});
