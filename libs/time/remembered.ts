/** A slot search converts the same few days and times hundreds of times, so each conversion is kept. */
export function remembered<Key, Value>(convert: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= 5000) known.clear();
      value = convert(key);
      known.set(key, value);
    }
    return value;
  };
}
