import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import run.endive.wasm.WasmWriter;
import run.endive.wasm.types.AnnotatedInstruction;
import run.endive.wasm.types.FunctionBody;
import run.endive.wasm.types.FunctionType;
import run.endive.wasm.types.OpCode;
import run.endive.wasm.types.ValType;

/**
 * A function's code.
 *
 * @param types of the locals that the instructions name
 * @param parameters which of those are its parameters
 */
record Code(List<Op> ops, List<ValType> types, List<Integer> parameters) {
    /** Reads what LLVM wrote. Each {@code return} becomes a branch out of one block, and so no special case. */
    static Code read(FunctionType type, FunctionBody function, byte[] wasm) {
        List<ValType> types = new ArrayList<>(type.params());
        types.addAll(function.localTypes());
        List<Op> keepResult = type.returns().stream().map(each -> Op.local(OpCode.LOCAL_SET, types.size())).toList();
        types.addAll(type.returns());

        Op whole = Op.block();
        List<Op> open = new ArrayList<>(List.of(whole));
        List<AnnotatedInstruction> instructions = function.instructions();
        for (int at = 0; at < instructions.size() - 1; at++) {
            AnnotatedInstruction instruction = instructions.get(at);
            List<Op> into = open.get(open.size() - 1).body;
            OpCode code = instruction.opcode();
            switch (code) {
                case IF -> throw new IllegalStateException("`if` isn't handled, since LLVM writes none");
                case END -> open.remove(open.size() - 1);
                case LOCAL_GET, LOCAL_SET, LOCAL_TEE -> into.add(Op.local(code, (int) instruction.operand(0)));
                case BR, BR_IF, BR_TABLE -> into.add(Op.branch(code, Arrays.stream(instruction.operands())
                        .mapToObj(depth -> open.get(open.size() - 1 - (int) depth))
                        .toList()));
                case RETURN -> {
                    keepResult.forEach(keep -> into.add(Op.local(OpCode.LOCAL_SET, keep.local)));
                    into.add(Op.branch(OpCode.BR, List.of(whole)));
                }
                default -> {
                    Op op = new Op(code);
                    int end = instructions.get(at + 1).address();
                    op.bytes = Arrays.copyOfRange(wasm, instruction.address(), end);
                    into.add(op);
                    if (code == OpCode.BLOCK || code == OpCode.LOOP) {
                        op.body = new ArrayList<>();
                        open.add(op);
                    }
                }
            }
        }
        whole.body.addAll(keepResult);
        List<Op> ops = new ArrayList<>(List.of(whole));
        keepResult.forEach(keep -> ops.add(Op.local(OpCode.LOCAL_GET, keep.local)));
        return new Code(ops, types, IntStream.range(0, type.params().size()).boxed().toList());
    }

    int weight() {
        return ops.stream().mapToInt(Op::weight).sum();
    }

    /** The entry of the code section, with only the locals that are still used. */
    byte[] encoded() {
        Set<Integer> used = new LinkedHashSet<>(parameters);
        Op.within(ops).stream().filter(op -> op.local >= 0).forEach(op -> used.add(op.local));
        List<Integer> locals = List.copyOf(used);

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        WasmWriter.writeVarUInt32(out, locals.size() - parameters.size());
        for (int local : locals.subList(parameters.size(), locals.size())) {
            out.write(1);
            out.write(types.get(local).opcode());
        }
        write(ops, locals, new ArrayList<>(), out);
        return out.toByteArray();
    }

    private static void write(List<Op> ops, List<Integer> locals, List<Op> open, ByteArrayOutputStream out) {
        for (Op op : ops) {
            out.writeBytes(op.bytes);
            if (op.local >= 0) {
                WasmWriter.writeVarUInt32(out, locals.indexOf(op.local));
            }
            if (op.code == OpCode.BR_TABLE) {
                WasmWriter.writeVarUInt32(out, op.targets.size() - 1);
            }
            op.targets.forEach(target -> WasmWriter.writeVarUInt32(out, open.size() - 1 - open.indexOf(target)));
            if (op.body != null) {
                open.add(op);
                write(op.body, locals, open, out);
                open.remove(open.size() - 1);
            }
        }
        out.write(OpCode.END.opcode());
    }
}
