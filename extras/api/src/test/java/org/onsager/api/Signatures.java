package org.onsager.api;

import static java.lang.reflect.Modifier.isAbstract;
import static java.lang.reflect.Modifier.isFinal;
import static java.lang.reflect.Modifier.isProtected;
import static java.lang.reflect.Modifier.isPublic;
import static java.lang.reflect.Modifier.isStatic;
import static java.util.stream.Collectors.joining;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a program can rely on in one type, as lines of text: its supertypes, whether it may be
 * extended, what a subtype must implement, and its constructors, fields and methods.
 */
final class Signatures {
  static final String EXTENSIBLE = "extensible";
  static final String MUST_IMPLEMENT = "must implement ";

  private final Class<?> type;
  private final Predicate<Class<?>> exported;

  /** The signatures of a type, where {@code exported} says which other types a program can name. */
  Signatures(Class<?> type, Predicate<Class<?>> exported) {
    this.type = type;
    this.exported = exported;
  }

  /** Whether code in another package can name the type. */
  static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static boolean isVisible(int modifiers) {
    return isPublic(modifiers) || isProtected(modifiers);
  }

  String heading() {
    String kind = type.isInterface() ? "interface " : type.isEnum() ? "enum " : "class ";
    return kind + name(type) + variables(type.getTypeParameters());
  }

  /** Every line that is true of the type. A member counts whether it is declared or inherited. */
  List<String> all() {
    return lines(owner -> true);
  }

  /** Those lines that the listing of an exported supertype does not already hold. */
  List<String> own() {
    return lines(owner -> owner == type || !exported.test(owner));
  }

  private List<String> lines(Predicate<Class<?>> owners) {
    Stream<String> members =
        members()
            .filter(member -> isVisible(member.getModifiers()))
            .filter(member -> owners.test(member.getDeclaringClass()))
            .sorted(Comparator.comparing(Member::getName).thenComparing(this::signature))
            .map(this::signature);
    return Stream.of(supertypes(), duties(), constructors(), members)
        .flatMap(lines -> lines)
        .distinct()
        .toList();
  }

  private Stream<String> supertypes() {
    return TypeToken.of(type).getTypes().stream()
        .filter(parent -> !List.of(type, Object.class, Record.class).contains(parent.getRawType()))
        .filter(parent -> exported.test(parent.getRawType()))
        // The JDK and Spark may change what lies above the types of theirs that are named here.
        .filter(parent -> isOurs(parent.getRawType()) || isNamed(parent.getRawType()))
        .map(parent -> "is " + name(parent.getType()))
        .sorted();
  }

  private boolean isNamed(Class<?> parent) {
    return ancestry()
        .filter(Signatures::isOurs)
        .anyMatch(
            ours ->
                ours.getSuperclass() == parent || List.of(ours.getInterfaces()).contains(parent));
  }

  static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("org.onsager.");
  }

  private boolean isExtensible() {
    return !isFinal(type.getModifiers())
        && !type.isSealed()
        && (type.isInterface() || constructors().findAny().isPresent());
  }

  private Stream<String> duties() {
    if (!isExtensible()) {
      return Stream.empty();
    }
    // Only getMethods knows which of two interfaces' methods is the more specific.
    Stream<String> duties =
        Stream.concat(
                Arrays.stream(type.getMethods()),
                members().filter(member -> !isPublic(member.getModifiers())))
            .filter(member -> isAbstract(member.getModifiers()))
            .map(member -> (Method) member)
            .filter(method -> !isObjects(method))
            .map(method -> MUST_IMPLEMENT + method.getName() + list(method.getParameterTypes()));
    return Stream.concat(Stream.of(EXTENSIBLE), duties.sorted());
  }

  private Stream<String> constructors() {
    String call = isAbstract(type.getModifiers()) ? "super" : "new";
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> isVisible(constructor.getModifiers()))
        .map(constructor -> modifiers(constructor) + call + parameters(constructor))
        .sorted();
  }

  /** The type, its superclasses from the nearest on, and then its interfaces. */
  private Stream<Class<?>> ancestry() {
    return TypeToken.of(type).getTypes().rawTypes().stream()
        .<Class<?>>map(parent -> parent)
        .sorted(Comparator.comparing(Class::isInterface));
  }

  /** Fields and methods, inherited ones included unless they are overridden. */
  private Stream<Member> members() {
    Set<List<Object>> seen = new HashSet<>();
    return ancestry()
        .flatMap(
            owner ->
                Stream.<Member>concat(
                    Arrays.stream(owner.getDeclaredFields()),
                    Arrays.stream(owner.getDeclaredMethods())
                        .filter(method -> !method.isSynthetic() && !isObjects(method))
                        .filter(method -> owner == type || isInherited(method))
                        .filter(method -> seen.add(descriptor(method)))));
  }

  private static List<Object> descriptor(Method method) {
    return List.of(method.getName(), List.of(method.getParameterTypes()), method.getReturnType());
  }

  private static boolean isInherited(Method method) {
    return !(method.getDeclaringClass().isInterface() && isStatic(method.getModifiers()));
  }

  private static boolean isObjects(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(universal -> descriptor(universal).equals(descriptor(method)));
  }

  private String signature(Member member) {
    return modifiers(member)
        + (member instanceof Method method
            ? name(method.getGenericReturnType()) + " " + method.getName() + parameters(method)
            : name(((Field) member).getGenericType()) + " " + member.getName());
  }

  private String modifiers(Member member) {
    int modifiers = member.getModifiers();
    boolean fixed =
        isFinal(modifiers) && !isStatic(modifiers) && (member instanceof Field || isExtensible());
    String variables =
        member instanceof Executable executable ? variables(executable.getTypeParameters()) : "";
    return (isProtected(modifiers) ? "protected " : "")
        + (isStatic(modifiers) ? "static " : "")
        + (fixed ? "final " : "")
        + (variables.isEmpty() ? "" : variables + " ");
  }

  private static String parameters(Executable executable) {
    String parameters = list(executable.getGenericParameterTypes());
    return (executable.isVarArgs() ? parameters.replaceFirst("\\[]\\)$", "...)") : parameters)
        + Arrays.stream(executable.getExceptionTypes())
            .filter(thrown -> !RuntimeException.class.isAssignableFrom(thrown))
            .map(thrown -> " throws " + name(thrown))
            .sorted()
            .collect(joining());
  }

  private static String variables(TypeVariable<?>[] variables) {
    return variables.length == 0
        ? ""
        : Arrays.stream(variables)
            .map(variable -> variable + bounds(variable))
            .collect(joining(", ", "<", ">"));
  }

  private static String bounds(TypeVariable<?> variable) {
    return Arrays.stream(variable.getBounds())
        .filter(bound -> bound != Object.class)
        .map(bound -> " extends " + name(bound))
        .collect(joining());
  }

  private static String list(Type[] types) {
    return Arrays.stream(types).map(Signatures::name).collect(joining(", ", "(", ")"));
  }

  private static String name(Type type) {
    return type.getTypeName()
        .replaceAll("\\b(org\\.onsager\\.|java\\.(lang|util)\\.(?=[A-Z]))", "");
  }
}
