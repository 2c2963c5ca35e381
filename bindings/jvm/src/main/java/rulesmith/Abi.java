package rulesmith;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import rulesmith.internal.Wasm;
import run.endive.runtime.ExportFunction;
import run.endive.runtime.Instance;
import run.endive.runtime.Memory;

/** One instance of the WebAssembly module. bindings/wasm/src/lib.rs describes what it exports. */
final class Abi {
    private static final byte[] REPLACEMENT = "\ufffd".getBytes(StandardCharsets.UTF_8);

    private final Instance instance = Instance.builder(Wasm.load())
            .withMachineFactory(Wasm::create)
            .withMemoryFactory(FlatMemory::new)
            .build();
    private final Memory memory = instance.memory();
    private final ExportFunction input = instance.export("engine_input");
    private final ExportFunction call = instance.export("engine_call");
    private final ExportFunction text = instance.export("engine_text");
    private final ExportFunction sample = instance.export("engine_sample");
    /** Half a surrogate pair becomes U+FFFD, as in other hosts. {@code getBytes} would make it a question mark. */
    private final CharsetEncoder encoder =
            StandardCharsets.UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(REPLACEMENT);
    /** What the module's input holds, if that is a seed. */
    private String seedInPlace;

    byte[] ask(String request, int first, int second) {
        return bytes(call(request, first, second));
    }

    /** The object that a request makes. */
    int make(String request, int subject) {
        return memory.readInt(call(request, subject, 0) + 4);
    }

    /** The pack in a compiled file. */
    int open(byte[] compiled) {
        seedInPlace = null;
        write(compiled, compiled.length);
        return memory.readInt(succeeded(instance.export("engine_compiled").apply()) + 4);
    }

    byte[] draw(boolean asJson, int generator, String seed, long index) {
        if (!seed.equals(seedInPlace)) {
            write(seed);
            seedInPlace = seed;
        }
        return bytes(succeeded((asJson ? sample : text).apply(generator, (int) (index >>> 32), (int) index)));
    }

    void free(int object) {
        instance.export("engine_free").apply(object);
    }

    String panic() {
        return new String(bytes((int) instance.export("engine_panic").apply()[0]), StandardCharsets.UTF_8);
    }

    private int call(String request, int first, int second) {
        seedInPlace = null;
        write(request);
        return succeeded(call.apply(first, second));
    }

    private void write(String content) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(content.length(), 3));
        encoder.reset().encode(CharBuffer.wrap(content.toCharArray()), bytes, true);
        write(bytes.array(), bytes.position());
    }

    private void write(byte[] bytes, int length) {
        memory.write((int) input.apply(length)[0], bytes, 0, length);
    }

    private int succeeded(long[] results) {
        int answer = (int) results[0];
        if (memory.readInt(answer) == 1) {
            throw RulesmithException.fromJson(new String(bytes(answer), StandardCharsets.UTF_8));
        }
        return answer;
    }

    private byte[] bytes(int answer) {
        return memory.readBytes(memory.readInt(answer + 4), memory.readInt(answer + 8));
    }
}
