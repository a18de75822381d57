import { featureTasks } from './feature-tasks.ts';
import { labelTasks } from './label-tasks.ts';
import { moduleTasks } from './load-module.ts';
import { terrainTasks } from './terrain-tasks.ts';

const tasks = { ...featureTasks, ...labelTasks, ...moduleTasks, ...terrainTasks, ping(): void {} };

export type Tasks = typeof tasks;

export interface TaskMessage {
  id: number;
  name: keyof Tasks;
  request: unknown;
}

export interface ReplyMessage {
  id: number;
  result?: unknown;
  error?: string;
}

/** The buffers of all typed arrays in a result, which move to the page without a copy. */
function buffersIn(value: unknown, found = new Set<ArrayBufferLike>()): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer);
  else if (typeof value === 'object' && value)
    for (const item of Object.values(value)) buffersIn(item, found);
  return found;
}

addEventListener('message', async ({ data: { id, name, request } }: MessageEvent<TaskMessage>) => {
  try {
    const result = await tasks[name](request as never);
    postMessage({ id, result } satisfies ReplyMessage, { transfer: [...buffersIn(result)] });
  } catch (error) {
    postMessage({ id, error: (error as Error).message } satisfies ReplyMessage);
  }
});
