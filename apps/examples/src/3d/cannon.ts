// cannon-es with its broad phase and narrow phase both replaced by Carom's. The adapters are in ../engine.
import * as CANNON from 'cannon-es';
import { buildTower, createWorld, simulate } from '../engine/tower.js';

const world = createWorld();
const top = buildTower(world, new CANNON.Cylinder(0.5, 0.5, 1));
simulate(world, 10);

// The fifth cylinder's centre is still where it was put.
console.log(top.position.y.toFixed(1)); // 4.5
