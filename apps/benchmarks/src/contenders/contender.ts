import type { CharactersScene, Platforms } from '../scenes/games/characters.js';
import type { SceneryScene } from '../scenes/games/scenery.js';
import type { SolverScene } from '../scenes/games/solver.js';
import type { BuildScene, MeshDistanceScene, RaysScene, Triangles } from '../scenes/mesh.js';
import type { NarrowScene } from '../scenes/narrow.js';
import type { PairsScene } from '../scenes/pairs.js';
import type { ParticlesScene } from '../scenes/particles.js';
import type { PickingScene } from '../scenes/picking.js';
import type { WorldScene } from '../scenes/world.js';

/** The scene of each family of workloads. */
export type Scenes = Record<'pairs2d' | 'pairs3d', PairsScene> &
  Record<'neighbors2d' | 'neighbors3d', ParticlesScene> &
  Record<'narrow2d' | 'narrow3d' | 'casts2d' | 'casts3d', NarrowScene> &
  Record<'world2d' | 'world3d' | 'manifolds2d' | 'manifolds3d' | 'host2d' | 'host3d', WorldScene> &
  Record<'solver2d' | 'solver3d', SolverScene> & {
    characters2d: CharactersScene<Platforms>;
    characters3d: CharactersScene<Triangles>;
    scenery: SceneryScene;
    meshBuild: BuildScene;
    meshRays: RaysScene;
    meshRefit: RaysScene;
    picking: PickingScene;
    meshDistance: MeshDistanceScene;
  };

export type Family = keyof Scenes;

/** The timed call, which returns how many answers it wrote. */
export interface Run {
  (): number;
  /** How many of the scene's operations it does, if not all. */
  ops?: number;
  /** Called after each run, untimed. */
  cleanUp?: () => void;
  /** Writes the answers, untimed, for a run that leaves them where JavaScript cannot read them. */
  readBack?: (() => number) | undefined;
  /** Its answers are those of the frame before. */
  lags?: boolean;
  /** Others are checked against it: it works in float64, and keeps nothing between frames. */
  isReference?: boolean;
}

/** Prepares a run, untimed. It gives undefined for a scene that the contender cannot take. */
export type SetUp<Scene> = (scene: Scene) => Run | undefined | Promise<Run | undefined>;

/** What a file in this folder exports as `contenders`: for each family, its rows by name. */
export type Contenders = { [F in Family]?: Record<string, SetUp<Scenes[F]>> };
