package rulesmith;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers a pack's files, as the {@code sources} of a request. */
final class SourceFiles {
    private static final Pattern SOURCE = Pattern.compile("(?is).*\\.(rules|csv|tsv)");
    /** What editors and tools keep for themselves. */
    private static final Pattern HIDDEN = Pattern.compile("(?s)[.#~].*");

    private final JsonObject sources = new JsonObject();
    private final Set<String> seen = new HashSet<>();

    static JsonObject of(Map<String, String> texts) {
        JsonObject sources = new JsonObject();
        new TreeMap<>(texts).forEach(sources::addProperty);
        return sources;
    }

    static JsonObject read(List<Path> paths) {
        SourceFiles files = new SourceFiles();
        for (Path path : paths) {
            try {
                files.visit(path, path.toString().replace(path.getFileSystem().getSeparator(), "/"), true);
            } catch (IOException cause) {
                throw unreadable(path, cause);
            }
        }
        return files.gathered(paths);
    }

    static JsonObject readResources(Class<?> owner, List<String> names) {
        SourceFiles files = new SourceFiles();
        for (String name : names) {
            URL url = owner.getResource(name);
            if (url == null) {
                String message = "there is no resource `" + name + "` for " + owner.getName();
                throw RulesmithException.of(RulesmithException.Kind.IO, message, null);
            }
            try {
                files.visitResource(url, name.replaceAll("^/|/$", ""));
            } catch (IOException | URISyntaxException cause) {
                throw unreadable(url, cause);
            }
        }
        return files.gathered(names);
    }

    private static RulesmithException unreadable(Object place, Exception cause) {
        return RulesmithException.of(RulesmithException.Kind.IO, "can't read `" + place + "`: " + cause, cause);
    }

    private JsonObject gathered(List<?> places) {
        if (sources.isEmpty()) {
            throw RulesmithException.of(RulesmithException.Kind.IO, "there are no `.rules` files in " + places, null);
        }
        return sources;
    }

    private void visitResource(URL url, String name) throws IOException, URISyntaxException {
        if (url.openConnection() instanceof JarURLConnection entry) {
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
                visit(jar.getPath("/", entry.getEntryName()), name, true);
            }
        } else {
            visit(Path.of(url.toURI()), name, true);
        }
    }

    private void visit(Path path, String name, boolean isNamed) throws IOException {
        boolean isFolder = Files.isDirectory(path);
        if (!(isFolder || isNamed || SOURCE.matcher(name).matches()) || !seen.add(path.toRealPath().toUri() + "")) {
            return;
        }
        if (isFolder) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.sorted().toList()) {
                    String last = child.getFileName().toString();
                    if (!HIDDEN.matcher(last).matches()) {
                        visit(child, name.isEmpty() ? last : name + "/" + last, false);
                    }
                }
            }
        } else if (Files.isRegularFile(path)) {
            sources.add(name, decoded(Files.readAllBytes(path)));
        }
    }

    /** A file that isn't UTF-8 goes as bytes, for the compiler to read or report. */
    private static JsonElement decoded(byte[] bytes) {
        try {
            return new JsonPrimitive(StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException notText) {
            return Request.arrayOf(bytes);
        }
    }
}
