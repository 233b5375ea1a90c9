import * as CANNON from 'cannon-es';
import type { CaromBroadphase } from './cannon-broad-phase.js';

/** Replaces the narrow phase of cannon-es: each point of Carom's manifolds becomes a contact equation. */
export class CaromNarrowphase extends CANNON.Narrowphase {
  private readonly broadPhase: CaromBroadphase;

  constructor(world: CANNON.World, broadPhase: CaromBroadphase) {
    super(world);
    this.broadPhase = broadPhase;
  }

  override getContacts(
    firsts: CANNON.Body[],
    seconds: CANNON.Body[],
    _world: CANNON.World,
    contacts: CANNON.ContactEquation[],
    spareContacts: CANNON.ContactEquation[],
    frictions: CANNON.FrictionEquation[],
    spareFrictions: CANNON.FrictionEquation[],
  ): void {
    this.result = contacts;
    this.contactPointPool = spareContacts;
    this.frictionResult = frictions;
    this.frictionEquationPool = spareFrictions;
    // The pairs are those of the manifolds, in order, less any that a constraint keeps from colliding.
    const { broadPhase } = this;
    const { count, bodies } = broadPhase.batch;
    for (let manifold = 0, pair = 0; manifold < count; manifold++) {
      const a = broadPhase.colliderOf(bodies[2 * manifold]);
      const b = broadPhase.colliderOf(bodies[2 * manifold + 1]);
      if (firsts[pair] !== a.body || seconds[pair] !== b.body) continue;
      pair++;
      this.addManifold(manifold, a.body, a.shape, b.body, b.shape);
    }
    // The solver starts cold and favours its last equations, so in one fixed order a stack would creep.
    if (this.world.stepnumber % 2 === 1) contacts.reverse();
  }

  /** Both libraries point the normal from A to B. cannon-es wants each point relative to its body. */
  private addManifold(
    index: number,
    a: CANNON.Body,
    shapeA: CANNON.Shape,
    b: CANNON.Body,
    shapeB: CANNON.Shape,
  ): void {
    const { starts, normals, pointsA, pointsB, distances } = this.broadPhase.batch;
    const material = a.material && b.material && this.world.getContactMaterial(a.material, b.material);
    this.currentContactMaterial = material ?? this.world.defaultContactMaterial;
    const responds =
      a.collisionResponse && b.collisionResponse && shapeA.collisionResponse && shapeB.collisionResponse;
    for (let point = starts[index]; point < starts[index + 1]; point++) {
      // Without a response, an equation only raises events, and those must wait for a touch.
      if (!responds && distances[point] > 0) continue;
      const equation = this.createContactEquation(a, b, shapeA, shapeB);
      read(equation.ni, normals, index);
      read(equation.ri, pointsA, point).vsub(a.position, equation.ri);
      read(equation.rj, pointsB, point).vsub(b.position, equation.rj);
      this.result.push(equation);
      this.createFrictionEquationsFromContact(equation, this.frictionResult);
    }
  }
}

function read(out: CANNON.Vec3, vectors: Float64Array, index: number): CANNON.Vec3 {
  return out.set(vectors[3 * index], vectors[3 * index + 1], vectors[3 * index + 2]);
}
