/** A page's heap in bytes. The optimiser goes on compiling for thousands of steps, so its `code` is kept apart from `data`. */
export async function heapOf(session) {
  let text = "";
  const take = ({ chunk }) => (text += chunk);
  session.on("HeapProfiler.addHeapSnapshotChunk", take);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", take);
  const { snapshot, nodes } = JSON.parse(text);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = ["type", "self_size"].map((field) => fields.indexOf(field));
  const heap = { data: 0, code: 0, native: 0 };
  for (let i = 0; i < nodes.length; i += fields.length) {
    const kind = types[type][nodes[i + type]];
    heap[kind === "code" || kind === "native" ? kind : "data"] += nodes[i + size];
  }
  return heap;
}
