import { newToolCallId } from '../simulator/call.ts';
import { mismatch } from './checks.ts';
import { matches } from './match.ts';
import type { Player } from './run.ts';
import type { Step } from './scenario.ts';
import { type Scene, UnplayableStep } from './scene.ts';

async function useTool(scene: Scene, name: string, { args = {}, gives, twice }: Step): Promise<string[]> {
  const request = { name, args: scene.fill(args), id: twice === 'same_id' ? newToolCallId() : undefined };
  const wanted = gives && scene.fill(gives);
  const uses = await Promise.all(
    (twice ? [request, request] : [request]).map((each) => scene.conversation.use([each])),
  );
  const results = uses.flatMap((use) => use.results);
  return results.filter((result) => wanted && !matches(wanted, result)).map((result) => mismatch(name, wanted, result));
}

/** The model's moves are given. It goes on after a wrong result, as a model would. */
export const scripted: Player = {
  needs: 'script',
  runs: 1,
  atOnce: 3,
  play: (scene, problems) =>
    scene.work(async () => {
      const { conversation, scenario } = scene;
      for (const [at, step] of (scenario.script ?? []).entries()) {
        if (conversation.ending)
          throw new UnplayableStep(`The call was over (${conversation.ending}) before step ${at + 1}.`);
        if (step.caller) conversation.callerSays(scene.fill(step.caller));
        else if (step.assistant) conversation.assistantSays(scene.fill(step.assistant));
        else if (step.tool) problems.push(...(await useTool(scene, step.tool, step)));
        else await scene.happen(step);
      }
    }),
};
