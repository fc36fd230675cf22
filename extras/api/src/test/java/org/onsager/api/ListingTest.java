package org.onsager.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles a type A before and after a change, to show what the comparison catches and allows. */
class ListingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { public void f() {} }         | class A { void f() {} }                       | lost: void f()
          class A { public void f(int x) {} }    | class A { public void f(long x) {} }          | lost: void f(int)
          class A { public void f() {} }         | class A { public int f() { return 0; } }      | lost: void f()
          class A { public void f() {} }         | class A { public static void f() {} }         | lost: void f()
          class A { public void f() {} }         | class A { public final void f() {} }          | lost: void f()
          class A { public void f() {} }         | class A { protected void f() {} }             | lost: void f()
          class A { public void f(int... x) {} } | class A { public void f(int[] x) {} }         | lost: void f(int...)
          interface A { void f(); }              | interface A { void f() throws Exception; }    | lost: void f()
          interface A { Class<Long> f(); }       | interface A { Class<Byte> f(); }              | lost: Class<Long> f()
          interface A { void f(); }              | interface A { void f(); void g(); }           | must implement g()
          interface A { default void f() {} }    | interface A { void f(); }                     | must implement f()
          interface A {}                         | interface A extends Runnable {}               | must implement run()
          abstract class A {}                    | abstract class A { abstract void f(); }       | must implement f()
          interface A {}                         | sealed interface A { record B() implements A {} } | lost: extensible
          class A {}                             | final class A {}                              | lost: extensible
          class A {}                             | abstract class A {}                           | lost: new()
          class A implements Cloneable {}        | class A {}                                    | lost: is Cloneable
          record A(int x) {}                     | record A(int x, int y) {}                     | lost: new(int)
          enum A { X, Y }                        | enum A { X }                                  | lost: static A Y
          class A {}                             | interface A {}                                | is gone
          class A<T> {}                          | class A<T extends Number> {}                  | is gone
          """)
  void catches(String before, String after, String complaint) throws Exception {
    assertThat(breaks(before, after)).anyMatch(line -> line.contains(complaint));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { void f() {} }        | class A { public void g() {} }
          interface A { void f(); }      | interface A { default void f() {} default void g() {} }
          class A { public void f() {} } | class A extends B {} class B { public void f() {} }
          record A(int x) {}             | record A(int x, int y) { public A(int x) { this(x, 0); } }
          enum A { X }                   | enum A { X, Y }
          final class A {}               | class A implements Cloneable {}
          """)
  void allows(String before, String after) throws Exception {
    assertThat(breaks(before, after)).isEmpty();
  }

  private List<String> breaks(String before, String after) throws Exception {
    return Listing.parse(compile(before, Signatures::own).text())
        .breaksIn(compile(after, Signatures::all));
  }

  private Listing compile(String source, Function<Signatures, List<String>> lines)
      throws IOException, ClassNotFoundException {
    Path classes = Files.createTempDirectory(folder, "classes");
    Path file =
        Files.writeString(classes.resolve("A.java"), "package org.onsager; public " + source);
    String[] arguments = {"-proc:none", "-cp", "" + classes, "-d", "" + classes, "" + file};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Signatures type = new Signatures(loader.loadClass("org.onsager.A"), Signatures::isVisible);
      return new Listing(Map.of(type.heading(), lines.apply(type)));
    }
  }
}
