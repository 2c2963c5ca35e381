import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import run.endive.wasm.WasmWriter;
import run.endive.wasm.types.OpCode;

/** An instruction of WebAssembly, in a tree: a block holds its body, and a branch names its blocks. */
final class Op {
    final OpCode code;
    /** The encoding of a plain instruction, or of a block's start. */
    byte[] bytes;
    /** The local that it gets or sets, or -1. */
    int local = -1;
    /** Null unless it is a block or a loop. */
    List<Op> body;
    List<Op> targets = List.of();
    /** The locals whose values are still needed before this, and at a block's label. See {@link Liveness}. */
    BitSet liveBefore;
    BitSet liveAfter;
    BitSet liveAtLabel = new BitSet(0);

    Op(OpCode code, int... operands) {
        this.code = code;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(code.opcode());
        Arrays.stream(operands).forEach(operand -> WasmWriter.writeVarUInt32(out, operand));
        bytes = out.toByteArray();
    }

    static Op block() {
        Op block = new Op(OpCode.BLOCK, 0x40);
        block.body = new ArrayList<>();
        return block;
    }

    static Op local(OpCode code, int local) {
        Op op = new Op(code);
        op.local = local;
        return op;
    }

    static Op branch(OpCode code, List<Op> targets) {
        Op op = new Op(code);
        op.targets = targets;
        return op;
    }

    /** For 0 to 8191. */
    static Op constant(int value) {
        Op op = new Op(OpCode.I32_CONST);
        op.bytes = new byte[] {op.bytes[0], (byte) (value | 0x80), (byte) (value >> 7)};
        return op;
    }

    /** These, and all that is inside them. */
    static List<Op> within(List<Op> ops) {
        List<Op> all = new ArrayList<>(ops);
        for (int at = 0; at < all.size(); at++) {
            all.addAll(Objects.requireNonNullElse(all.get(at).body, List.of()));
        }
        return all;
    }

    boolean isVoidBlock() {
        return body != null && bytes[1] == 0x40;
    }

    boolean neverFallsThrough() {
        return code == OpCode.BR || code == OpCode.BR_TABLE || code == OpCode.UNREACHABLE;
    }

    /** About how many bytes of JVM code Endive makes of this. */
    int weight() {
        if (body != null) {
            return body.stream().mapToInt(Op::weight).sum();
        }
        boolean isAccess = code.opcode() >= OpCode.I32_LOAD.opcode() && code.opcode() <= OpCode.I64_STORE32.opcode();
        return isAccess ? 7 : switch (code) {
            case BR_TABLE -> 16 + 7 * targets.size();
            case CALL, CALL_INDIRECT, GLOBAL_GET, GLOBAL_SET, MEMORY_COPY, MEMORY_FILL, SELECT -> 9;
            case BR_IF -> 5;
            case LOCAL_GET, LOCAL_SET, I32_CONST -> 2;
            case I32_ADD, I32_SUB, I32_AND, I32_OR, I32_SHL -> 1;
            default -> 3;
        };
    }
}
