import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes Endive's checks for interruption out of the classes in a folder.
 *
 * <p>Endive has no setting for them. They would cut a call short and leave the instance half changed, and they slow
 * every loop. The engine's own limits already end each call.
 */
public final class Uninterruptible {
    /** Takes the folder. */
    public static void main(String[] arguments) throws IOException {
        int removed = 0;
        try (var files = Files.newDirectoryStream(Path.of(arguments[0]), "*.class")) {
            for (Path file : files) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                for (MethodNode method : type.methods) {
                    removed += removeChecks(method);
                }
                ClassWriter writer = new ClassWriter(0);
                type.accept(writer);
                Files.write(file, writer.toByteArray());
            }
        }
        if (removed == 0) {
            throw new IllegalStateException("found no call of checkInterruption; has Endive renamed it?");
        }
    }

    private static int removeChecks(MethodNode method) {
        int removed = 0;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && call.name.equals("checkInterruption")) {
                method.instructions.remove(call);
                removed++;
            }
        }
        return removed;
    }
}
