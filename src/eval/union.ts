// The type of a value that may come from several places: the branches of an `if`, or the elements of a list.
import { groupBy } from "../base/values/group-by.js";
import { alternativesOf, declaredField, elementOf, lazyMap, NOTHING, T, type Type } from "./types.js";

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

/** The values of a property, if all the types have it. */
function ofAll<Item>(types: readonly Type[], read: (type: Type) => readonly Item[] | undefined): Item[] | undefined {
  return types.every(read) ? distinct(types.flatMap((type) => read(type)!)) : undefined;
}

function unionOfTexts(types: readonly Type[]): Type {
  const literals = ofAll(types, (type) => type.literals);
  if (literals) return { kind: "text", literals };
  const usual = ofAll(types, (type) => type.words ?? type.usualWords ?? type.literals);
  return types.some((type) => type.usualWords) ? { kind: "text", usualWords: usual } : { kind: "text", words: usual };
}

/** A field is known if any of the maps has it. */
function unionOfMaps(types: readonly Type[]): Type {
  const elements = types.flatMap(({ element }) => element ?? []);
  const withFields = types.filter(({ element }) => !element);
  const isFree = (type: Type): boolean => type.open === true || !type.fields;
  const fieldsOf = (): Record<string, Type> => {
    const names = distinct(withFields.flatMap(({ fields = {} }) => Object.keys(fields)));
    const typesOf = (name: string): Type[] =>
      types.flatMap((type) => declaredField(type, name) ?? (isFree(type) ? (type.element ?? T.any) : []));
    return Object.fromEntries(names.map((name) => [name, union(typesOf(name))]));
  };
  // `labels ?? {}` is still a map of texts.
  const isOfElements = elements.length > 0 && withFields.every(({ isPlainData }) => isPlainData);
  const values = (): Type[] => withFields.flatMap(({ fields = {} }) => Object.values(fields));
  if (isOfElements) return { kind: "map", element: union([...elements, ...values()]) };
  return lazyMap(fieldsOf, { open: types.some(isFree), isPlainData: types.every(({ isPlainData }) => isPlainData) });
}

function unionOfKind(types: readonly Type[]): Type {
  const { kind } = types[0]!;
  if (kind === "text") return unionOfTexts(types);
  if (kind === "map") return unionOfMaps(types);
  if (kind === "list") return T.list(union(types.map(elementOf)));
  return { kind, isSpelled: types.some(({ isSpelled }) => isSpelled) };
}

export function union(given: readonly Type[]): Type {
  const types = distinct(given).filter(({ oneOf }) => oneOf?.length !== 0);
  const present = types.filter(({ kind }) => kind !== "null");
  if (present.length === 0) return types[0] ?? NOTHING;
  const optional = types.some((type) => type.optional || type.kind === "null");
  const alternatives = ofAll(present, alternativesOf);
  // Only a name can stand for a component that is not installed, which a version that may be null would be taken for.
  if (!alternatives || (optional && alternatives.some(({ kind }) => kind === "version"))) return T.any;
  if (present.length === 1) return optional ? T.optional(present[0]!) : present[0]!;

  const origins = distinct(present.flatMap((type) => type.origins ?? []));
  const facts = { optional, origins: origins.length > 0 ? origins : undefined };
  const oneOf = [...groupBy(alternatives, ({ kind }) => kind).values()].map((ofKind) =>
    Object.assign(ofKind.length === 1 ? { ...ofKind[0]! } : unionOfKind(ofKind), facts),
  );
  if (oneOf.length === 1) return oneOf[0]!;
  const isAmount = (type: Type): boolean => type.isQuantity === true || type.kind === "number" || !!type.literals;
  return {
    kind: "any",
    oneOf,
    ...facts,
    isQuantity: present.some((type) => type.isQuantity) && present.every(isAmount),
  };
}
