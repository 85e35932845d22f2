import { create } from '../../common/heap';
import { List } from '../../common/list';
import { NO_ARC } from '../profile/components';
import { Profile } from '../profile/profile';
import { Chunk } from '../profile/regions';

/** Which tiles a start can reach, apart from `avoid` and `maxCost`: those of the components that arcs lead to. */
@unmanaged
export class Reachability {
  private profile: Profile;
  private source: i32;
  /** The components that are reached, once `hasFollowedArcs`. */
  private found: List<i32>;
  /** Per component, whether it is in `found`. */
  private isFound: List<bool>;
  private hasFollowedArcs: bool;

  static create(): Reachability {
    const reachability = create<Reachability>();
    reachability.found = List.create<i32>();
    reachability.isFound = List.create<bool>();
    return reachability;
  }

  /** The start must be open. */
  @inline setStart(profile: Profile, x: i32, y: i32): void {
    if (profile.components.isStale) profile.components.refresh(profile);
    this.profile = profile;
    this.source = profile.components.at(profile, x, y);
    this.hasFollowedArcs = false;
  }

  /** The tile must be open. */
  @inline includes(x: i32, y: i32): bool {
    return this.includesComponent(this.profile.components.at(this.profile, x, y));
  }

  includesAnyOf(chunk: Chunk): bool {
    for (let region = 0; region < chunk.regionCount; region++) {
      if (this.includesComponent(this.profile.components.inChunk(chunk, region))) return true;
    }
    return false;
  }

  @inline private includesComponent(component: i32): bool {
    if (component === this.source) return true;
    if (this.profile.components.firstArc(this.source) === NO_ARC) return false;
    if (!this.hasFollowedArcs) this.followArcs();
    return this.isFound[component];
  }

  private followArcs(): void {
    const components = this.profile.components;
    const found = this.found;
    const isFound = this.isFound;
    for (; found.length > 0; found.length--) isFound[found[found.length - 1]] = false;
    while (isFound.length < components.count) isFound.push(false);
    found.push(this.source);
    isFound[this.source] = true;
    for (let next = 0; next < found.length; next++) {
      for (let arc = components.firstArc(found[next]); arc !== NO_ARC; arc = components.nextArc(arc)) {
        const head = components.headOf(arc);
        if (isFound[head]) continue;
        found.push(head);
        isFound[head] = true;
      }
    }
    this.hasFollowedArcs = true;
  }
}
