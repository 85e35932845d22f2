import { type Fields, isRecord } from './fields.ts';
import type { TiledProperties, TiledValue } from './types.ts';

/** The default members of a class. It has none if no project describes it. */
export type MembersOf = (className: string) => TiledProperties;

/** A file holds only the members that are set, at any depth. */
function withDefaults(set: TiledProperties, defaults: TiledProperties): TiledProperties {
  const merged = Object.entries(set).map(([name, value]) => {
    const usual = Object.hasOwn(defaults, name) ? defaults[name] : undefined;
    return [name, isRecord(value) && isRecord(usual) ? withDefaults(value, usual) : value];
  });
  return { ...defaults, ...Object.fromEntries(merged) };
}

/** JSON gives the members of a class no types, so their files cannot be resolved. To match, nor are those of XML. */
function readValue(property: Fields, membersOf: MembersOf, inClass: boolean): TiledValue {
  const { value } = property.raw;
  const type = property.string('type', '');
  if (type === 'int' || type === 'float' || type === 'object') return value === '' ? 0 : property.number('value', 0);
  if (type === 'bool') return value !== '' && property.boolean('value', false);
  if (type === 'file' && !inClass) return property.path('value');
  if (type === 'list' || Array.isArray(value)) {
    return property.children('value', 'item').map((item) => readValue(item, membersOf, inClass));
  }
  if (type === 'class' || isRecord(value)) {
    const set = readAll(propertyRecords(property, property.has('value') ? 'value' : 'members'), membersOf, true);
    // A member in a map gets its defaults through the class that holds it, which may have changed them.
    const inMap = inClass && property.has('name') ? '' : property.string('propertytype', '');
    // A project spells the key in another way.
    return withDefaults(set, membersOf(property.string('propertyType', inMap)));
  }
  return typeof value === 'number' || typeof value === 'boolean' ? value : property.string('value', '');
}

/** Members of a class in JSON, and all properties before Tiled 1.2, are keyed by name. */
function propertyRecords(owner: Fields, key: string): Fields[] {
  const keyed = owner.raw[key];
  if (!isRecord(keyed)) return owner.children(key, 'property');
  const types = owner.child('propertytypes').raw;
  return Object.entries(keyed).map(([name, value]) =>
    owner.nested({ name, value, type: Object.hasOwn(types, name) ? types[name] : '' }, 'property'),
  );
}

export function readAll(properties: Fields[], membersOf: MembersOf, inClass: boolean): TiledProperties {
  // Unlike assignment, fromEntries is safe for a property named __proto__.
  return Object.fromEntries(
    properties.map((property) => [property.string('name'), readValue(property, membersOf, inClass)]),
  );
}

export function readProperties(owner: Fields, membersOf: MembersOf): TiledProperties {
  return readAll(propertyRecords(owner, 'properties'), membersOf, false);
}
