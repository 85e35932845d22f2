import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseMovingAiMap, parseMovingAiScenarios } from 'wayfield/maps';
import type { Settings } from '../harness/suite.ts';
import { generatedMaps, type MapSet, type MapSource } from '../workloads/maps.ts';

const MAIN_MAPS = ['den520d', 'brc202d', 'AR0011SR', 'Aftershock'];

/** Takes the maps from `WAYFIELD_DATA`, unless it is unset or the run is a quick one. */
export function loadSettings(quick: boolean): Settings {
  const data = process.env.WAYFIELD_DATA;
  return { quick, maps: data && !quick ? movingAiMaps(join(data, 'movingai')) : generatedMaps(quick) };
}

function movingAiMaps(folder: string): MapSet {
  if (!existsSync(folder)) throw new Error(`WAYFIELD_DATA is set, but ${folder} does not exist`);
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const source = (name: string): MapSource => ({
    name,
    load: () => ({
      ...parseMovingAiMap(read(`${name}.map`)),
      scenarios: parseMovingAiScenarios(read(`${name}.map.scen`)),
    }),
  });
  const others = readdirSync(folder)
    .filter((file) => file.endsWith('.map'))
    .map((file) => basename(file, '.map'))
    .filter((name) => !MAIN_MAPS.includes(name))
    .sort();
  return { description: 'Moving AI maps', main: MAIN_MAPS.map(source), others: others.map(source) };
}
