// Takes away what Safari 16.4, Chrome 111 or Firefox 121 lacks, going by MDN's compatibility data.
{
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  const newer = [
    [globalThis, "AsyncDisposableStack DisposableStack Float16Array Iterator SuppressedError Temporal"],
    [globalThis, "cancelIdleCallback navigation requestIdleCallback scheduler"],
    [iterators, "drop every filter find flatMap forEach map reduce some take toArray"],
    [AbortSignal, "any"],
    [Array, "fromAsync"],
    [ArrayBuffer.prototype, "resize transfer transferToFixedLength"],
    [Atomics, "pause waitAsync"],
    [Blob.prototype, "bytes"],
    [
      globalThis.Element?.prototype ?? {},
      "checkVisibility computedStyleMap getHTML moveBefore setHTMLUnsafe",
    ],
    [Error, "captureStackTrace isError"],
    [Intl, "DurationFormat Segmenter"],
    [JSON, "isRawJSON rawJSON"],
    [Map, "groupBy"],
    [Map.prototype, "getOrInsert getOrInsertComputed"],
    [Math, "f16round sumPrecise"],
    [Object, "groupBy"],
    [Promise, "try withResolvers"],
    [RegExp, "escape"],
    [Response, "json"],
    [Response.prototype, "bytes"],
    [
      Set.prototype,
      "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union",
    ],
    [Uint8Array, "fromBase64 fromHex"],
    [Uint8Array.prototype, "setFromBase64 setFromHex toBase64 toHex"],
    [URL, "canParse parse"],
    [URLSearchParams.prototype, "size"],
    [WebAssembly, "JSTag promising SuspendError Suspending"],
  ];
  for (const [owner, names] of newer) {
    for (const name of names.split(" ")) delete owner[name];
  }
}
