const MOST_KEPT = 5000;

/** A slot search converts the same few days and times hundreds of times, so each conversion is kept. */
export function remembered<Key, Value>(convert: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MOST_KEPT) known.clear();
      value = convert(key);
      known.set(key, value);
    }
    return value;
  };
}
