package dev.belay.bpmn;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;

/**
 * An XML element that remembers what was read of it, so that whatever an engine would act on and we
 * have not read can be refused.
 *
 * <p>Names have a prefix of our own choosing: none for BPMN, {@code engine:} for the extensions of
 * Flowable, Activiti and Camunda 7, which share their vocabulary, {@code zeebe:} and {@code
 * belay:}. Whatever is in another namespace belongs to a modeler and is not seen.
 */
final class Tag {
  static final String BPMN = "http://www.omg.org/spec/BPMN/20100524/MODEL";

  private static final Map<String, String> PREFIXES =
      Map.of(
          BPMN,
          "",
          "http://flowable.org/bpmn",
          "engine:",
          "http://activiti.org/bpmn",
          "engine:",
          "http://camunda.org/schema/1.0/bpmn",
          "engine:",
          "http://camunda.org/schema/zeebe/1.0",
          "zeebe:",
          "urn:belay:bpmn",
          "belay:");

  /** What changes nothing about which handlers run, or with which values. */
  private static final Set<String> HARMLESS =
      Set.of(
          "documentation",
          "incoming",
          "outgoing",
          "laneSet",
          "textAnnotation",
          "association",
          "group",
          "dataObjectReference",
          "dataStoreReference",
          "property",
          "sourceRef",
          "targetRef",
          "engine:async",
          "engine:asyncBefore",
          "engine:asyncAfter",
          "engine:asyncLeave",
          "engine:exclusive",
          "engine:asyncLeaveExclusive",
          "engine:completeAsync",
          "engine:jobPriority",
          "engine:jobCategory",
          "engine:taskPriority",
          "engine:historyTimeToLive",
          "engine:historyLevel",
          "engine:versionTag",
          "engine:isStartableInTasklist",
          "engine:candidateStarterUsers",
          "engine:candidateStarterGroups",
          "engine:formKey",
          "engine:initiator",
          "engine:static-process-key",
          "engine:translation",
          "engine:element-name",
          "engine:condition",
          "engine:work-form-field-validation",
          "engine:formFieldValidation",
          "engine:properties",
          "engine:modelerTemplate",
          "engine:modelerTemplateVersion",
          "engine:diagramRelationId",
          "engine:errorVariableLocalScope",
          "engine:errorVariableTransient",
          "engine:errorMessage",
          "engine:fallbackToDefaultTenant",
          "engine:sameDeployment");

  /** What only holds other elements. */
  private static final Set<String> HOLDERS =
      Set.of("extensionElements", "dataObject", "dataInputAssociation", "dataOutputAssociation");

  private final String spelling;
  private final String name;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final List<Tag> children = new ArrayList<>();
  private final Set<String> attributesRead = new HashSet<>();
  private final StringBuilder text = new StringBuilder(0);
  private boolean read;

  Tag(String name, String spelling, Attributes all) {
    this.name = name;
    this.spelling = spelling;
    for (int i = 0; i < all.getLength(); i++) {
      String key =
          all.getURI(i).isEmpty()
              ? all.getLocalName(i)
              : nameOf(all.getURI(i), all.getLocalName(i));
      if (key != null) {
        attributes.put(key, all.getValue(i));
      }
    }
  }

  /** Null for what belongs to a modeler. */
  static @Nullable String nameOf(String namespace, String localName) {
    String prefix = PREFIXES.get(namespace);
    return prefix == null ? null : prefix + localName;
  }

  /** Takes a child that is complete. */
  void add(Tag child) {
    if (HOLDERS.contains(child.name)) {
      children.addAll(child.children);
    } else if (!HARMLESS.contains(child.name)) {
      children.add(child);
    }
  }

  void addText(char[] characters, int start, int length) {
    text.append(characters, start, length);
  }

  String name() {
    return name;
  }

  /** Its name as the file spells it. */
  String spelling() {
    return spelling;
  }

  String text() {
    return text.toString();
  }

  /** Null if it is absent or blank. */
  @Nullable String attribute(String key) {
    attributesRead.add(key);
    String value = attributes.get(key);
    return value == null || value.isBlank() ? null : value.strip();
  }

  /** Throws {@link IllegalArgumentException} if it is absent or blank. */
  String required(String key) {
    String value = attribute(key);
    if (value == null) {
      throw new IllegalArgumentException("<" + spelling() + "> has no " + key);
    }
    return value;
  }

  /** Throws {@link IllegalArgumentException} if it is not a boolean. */
  boolean isTrue(String key) {
    String value = attribute(key);
    return switch (value == null ? "false" : value.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IllegalArgumentException(key + " is '" + value + "', not true or false");
    };
  }

  List<Tag> children() {
    children.forEach(child -> child.read = true);
    return children;
  }

  List<Tag> children(String childName) {
    List<Tag> named = children.stream().filter(child -> child.name.equals(childName)).toList();
    named.forEach(child -> child.read = true);
    return named;
  }

  /** The first of this name. Any other stays unread. */
  @Nullable Tag child(String childName) {
    for (Tag child : children) {
      if (child.name.equals(childName)) {
        child.read = true;
        return child;
      }
    }
    return null;
  }

  /** The extension attributes of this element that nobody has asked for. */
  Stream<String> unreadAttributes() {
    return attributes.entrySet().stream()
        .filter(
            entry ->
                (entry.getKey().contains(":") || name.startsWith("belay:"))
                    && !entry.getValue().isBlank())
        .filter(
            entry -> !HARMLESS.contains(entry.getKey()) && !attributesRead.contains(entry.getKey()))
        .map(entry -> "the attribute " + entry.getKey().replace("engine:", ""));
  }

  /** Those, and all that nobody has asked for within it. */
  Stream<String> unread() {
    return Stream.concat(
        unreadAttributes(),
        children.stream()
            .flatMap(
                child -> child.read ? child.unread() : Stream.of("<" + child.spelling() + ">")));
  }
}
