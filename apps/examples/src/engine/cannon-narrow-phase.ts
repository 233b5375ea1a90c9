import { createManifoldList, createPose, type ManifoldPoint, manifolds } from '@carom/queries';
import * as CANNON from 'cannon-es';
import { caromShape, shapePose } from './cannon-shapes.js';

const poseA = createPose();
const poseB = createPose();
const found = createManifoldList();

/** Replaces the narrow phase of cannon-es: each point of Carom's manifolds becomes a contact equation. */
export class CaromNarrowphase extends CANNON.Narrowphase {
  private readonly options: { maxDistance: number };

  /** @param maxDistance - Points this near are kept too, so that a resting body does not rock on one corner. */
  constructor(world: CANNON.World, maxDistance: number) {
    super(world);
    this.options = { maxDistance };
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
    firsts.forEach((a, pair) => {
      const b = seconds[pair];
      const material = a.material && b.material && this.world.getContactMaterial(a.material, b.material);
      this.currentContactMaterial = material ?? this.world.defaultContactMaterial;
      for (const i of a.shapes.keys()) for (const j of b.shapes.keys()) this.collide(a, i, b, j);
    });
    // The solver starts cold and favours its last equations, so in one fixed order a stack would creep.
    if (this.world.stepnumber % 2 === 1) contacts.reverse();
  }

  private collide(a: CANNON.Body, i: number, b: CANNON.Body, j: number): void {
    const [shapeA, shapeB] = [a.shapes[i], b.shapes[j]];
    shapePose(poseA, a, i);
    shapePose(poseB, b, j);
    manifolds(found, caromShape(shapeA), poseA, caromShape(shapeB), poseB, this.options);
    for (const { normal, points, count } of found) {
      for (let k = 0; k < count; k++)
        this.addPoint(this.createContactEquation(a, b, shapeA, shapeB), normal, points[k]);
    }
  }

  /** Both libraries point the normal from A to B. cannon-es wants each point relative to its body. */
  private addPoint(
    equation: CANNON.ContactEquation,
    normal: Float64Array,
    { pointA, pointB }: ManifoldPoint,
  ): void {
    const { ni, ri, rj, bi, bj } = equation;
    ni.set(normal[0], normal[1], normal[2]);
    ri.set(pointA[0], pointA[1], pointA[2]).vsub(bi.position, ri);
    rj.set(pointB[0], pointB[1], pointB[2]).vsub(bj.position, rj);
    this.result.push(equation);
    this.createFrictionEquationsFromContact(equation, this.frictionResult);
  }
}
