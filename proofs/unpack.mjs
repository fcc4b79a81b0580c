// node unpack.mjs FROM.glb TO.glb: takes meshopt off a file, for a program that lacks the decoder. It stays quantised.

import { Logger, NodeIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS, EXTMeshoptCompression } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer";

const [from, to] = process.argv.slice(2);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({ "meshopt.decoder": MeshoptDecoder });
// It would warn that it leaves out the buildings' properties, which Blender does not read.
const document = await io.setLogger(new Logger(Logger.Verbosity.ERROR)).read(from);
document.createExtension(EXTMeshoptCompression).dispose();
await io.write(to, document);
