import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import run.endive.wasm.Encoding;
import run.endive.wasm.Parser;
import run.endive.wasm.WasmModule;
import run.endive.wasm.WasmWriter;
import run.endive.wasm.types.FunctionType;
import run.endive.wasm.types.RawSection;
import run.endive.wasm.types.SectionId;
import run.endive.wasm.types.ValType;

/**
 * Rewrites a WebAssembly module so that each function makes a method that HotSpot will compile.
 *
 * <p>HotSpot only interprets a method of over 8,000 bytes, and Endive one of over 64 KB. LLVM inlines every function
 * that has one caller, with no setting to stop it, so the engine's busiest functions are past the first limit.
 */
public final class SplitFunctions {
    private static final int HEAVIEST_FUNCTION = 7000;
    private static final int HEAVIEST_CUT = 4500;
    /** A lighter one may weigh no more than its call. */
    private static final int LIGHTEST_CUT = 1000;

    private final List<byte[]> bodies = new ArrayList<>();
    private final List<byte[]> newTypes = new ArrayList<>();

    /** Takes the module's file, and the file to write. */
    public static void main(String[] arguments) throws IOException {
        byte[] wasm = Files.readAllBytes(Path.of(arguments[0]));
        Files.write(Path.of(arguments[1]), new SplitFunctions().rewritten(wasm));
    }

    private byte[] rewritten(byte[] wasm) {
        WasmModule module = Parser.parse(wasm);
        List<RawSection> sections = new ArrayList<>();
        Parser.parseWithoutDecoding(wasm, section -> sections.add((RawSection) section));
        split(wasm, module, sections.stream().filter(each -> each.sectionId() == SectionId.CODE).findAny().get());

        int typeCount = module.typeSection().typeCount();
        WasmWriter writer = new WasmWriter();
        for (RawSection section : sections) {
            writer.writeSection(section.sectionId(), switch (section.sectionId()) {
                case SectionId.TYPE -> appended(section.contents(), newTypes.stream());
                case SectionId.FUNCTION -> appended(section.contents(),
                        IntStream.range(0, newTypes.size()).mapToObj(each -> counted(typeCount + each, new byte[0])));
                case SectionId.CODE -> appended(new byte[1], bodies.stream().map(body -> counted(body.length, body)));
                default -> section.contents();
            });
        }
        return writer.bytes();
    }

    /** The module imports nothing, so a function's number is its place among the bodies. */
    private void split(byte[] wasm, WasmModule module, RawSection codeSection) {
        ByteBuffer entries = ByteBuffer.wrap(codeSection.contents());
        long count = Encoding.readVarUInt32(entries);
        while (entries.hasRemaining()) {
            byte[] body = new byte[(int) Encoding.readVarUInt32(entries)];
            entries.get(body);
            bodies.add(body);
        }
        for (int number = 0; number < count; number++) {
            FunctionType type = module.functionSection().getFunctionType(number, module.typeSection());
            Code code = Code.read(type, module.codeSection().getFunctionBody(number), wasm);
            while (code.weight() > HEAVIEST_FUNCTION) {
                int before = code.weight();
                Cut cut = Cut.heaviest(code, HEAVIEST_CUT);
                if (cut.weight() < LIGHTEST_CUT) {
                    break;
                }
                add(cut.extract(code, bodies.size()));
                bodies.set(number, code.encoded());
                if (code.weight() >= before) {
                    break;
                }
            }
        }
    }

    private void add(Code function) {
        ByteArrayOutputStream type = new ByteArrayOutputStream();
        type.write(0x60);
        WasmWriter.writeVarUInt32(type, function.parameters().size());
        function.parameters().forEach(local -> type.write(function.types().get(local).opcode()));
        type.write(1);
        type.write(ValType.I32.opcode());
        newTypes.add(type.toByteArray());
        bodies.add(function.encoded());
    }

    /** A section's vector, with more items. */
    private static byte[] appended(byte[] vector, Stream<byte[]> more) {
        List<byte[]> items = more.toList();
        ByteBuffer old = ByteBuffer.wrap(vector);
        int count = (int) Encoding.readVarUInt32(old) + items.size();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(vector, old.position(), old.remaining());
        items.forEach(out::writeBytes);
        return counted(count, out.toByteArray());
    }

    private static byte[] counted(int count, byte[] bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        WasmWriter.writeVarUInt32(out, count);
        out.writeBytes(bytes);
        return out.toByteArray();
    }
}
