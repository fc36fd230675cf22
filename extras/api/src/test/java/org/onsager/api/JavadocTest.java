package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every exported type and member has a sentence of Javadoc, or inherits one by overriding. The
 * compiler's own check is not used, since it also demands a tag for each parameter and result.
 */
class JavadocTest {
  private static final Path ROOT = Path.of(System.getProperty("onsager.root"));

  @Test
  void everythingExportedIsDocumented() throws IOException {
    List<Path> sources = new ArrayList<>();
    // Spark's JAR has no descriptor, and counts as exporting its package.
    Set<String> exported = new HashSet<>(Set.of("org.onsager.spark"));
    Exports.modules().forEach(module -> exported.addAll(Exports.packages(module)));
    for (Path parent : List.of(ROOT, ROOT.resolve("app"), ROOT.resolve("extras"))) {
      for (Path module : entries(parent)) {
        for (String name : exported) {
          Path folder = module.resolve("src/main/java/" + name.replace('.', '/'));
          if (Files.isDirectory(folder)) {
            entries(folder).stream().filter(Files::isRegularFile).forEach(sources::add);
          }
        }
      }
    }
    assertThat(sources).anyMatch(file -> file.endsWith("DataFile.java"));
    assertThat(sources).anyMatch(file -> file.endsWith("Loss.java"));
    List<String> missing = undocumented(sources);
    assertThat(missing)
        .withFailMessage("These need a sentence of Javadoc:%n%s", String.join("\n", missing))
        .isEmpty();
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  @Test
  void findsWhatIsVisibleAndHasNoSentence(@TempDir Path folder) throws IOException {
    String source =
        """
        /** Documented. */
        public interface A {
          int FIELD = 1;
          /** @return a tag is no sentence */
          int method();
          private void hidden() {}
          @Override String toString();
          /** Documented. */
          enum B { CONSTANT }
          record C(int component) {
            public C(String other) { this(0); }
            void hidden() {}
          }
        }
        """;
    assertThat(undocumented(List.of(Files.writeString(folder.resolve("A.java"), source))))
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .containsExactly("FIELD", "method", "CONSTANT", "C", "<init>");
  }

  private static List<String> undocumented(List<Path> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files =
        compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      List<String> missing = new ArrayList<>();
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          visit(new TreePath(new TreePath(unit), type), DocTrees.instance(task), missing);
        }
      }
      return missing;
    }
  }

  private static void visit(TreePath path, DocTrees trees, List<String> missing) {
    Tree tree = path.getLeaf();
    if (tree instanceof ClassTree type && isVisible(path, type.getModifiers())) {
      require(path, type.getSimpleName(), trees, missing);
      type.getMembers().forEach(member -> visit(new TreePath(path, member), trees, missing));
    } else if (tree instanceof VariableTree field && isVisible(path, field.getModifiers())) {
      require(path, field.getName(), trees, missing);
    } else if (tree instanceof MethodTree method
        && isVisible(path, method.getModifiers())
        && method.getModifiers().getAnnotations().stream()
            .noneMatch(
                annotation -> annotation.getAnnotationType().toString().equals("Override"))) {
      require(path, method.getName(), trees, missing);
    }
  }

  private static boolean isVisible(TreePath path, ModifiersTree modifiers) {
    Set<Modifier> flags = modifiers.getFlags();
    return path.getParentPath().getLeaf().getKind() == Tree.Kind.INTERFACE
        ? !flags.contains(Modifier.PRIVATE)
        : flags.contains(Modifier.PUBLIC) || flags.contains(Modifier.PROTECTED);
  }

  private static void require(
      TreePath path, CharSequence name, DocTrees trees, List<String> missing) {
    DocCommentTree comment = trees.getDocCommentTree(path);
    if (comment == null || comment.getFirstSentence().isEmpty()) {
      CompilationUnitTree unit = path.getCompilationUnit();
      long start = trees.getSourcePositions().getStartPosition(unit, path.getLeaf());
      missing.add(
          unit.getSourceFile().getName()
              + ":"
              + unit.getLineMap().getLineNumber(start)
              + " "
              + name);
    }
  }
}
