package dev.belay.internal.codec;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Makes Jackson refuse a record that lacks a primitive, which it would read as 0 or false. */
final class RequiredPrimitives extends NopAnnotationIntrospector {
  private static final long serialVersionUID = 1;

  private RequiredPrimitives() {}

  static JsonMapper addTo(JsonMapper mapper) {
    AnnotationIntrospector own = mapper.deserializationConfig().getAnnotationIntrospector();
    return mapper
        .rebuild()
        .annotationIntrospector(AnnotationIntrospector.pair(new RequiredPrimitives(), own))
        .build();
  }

  @Override
  public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
    Class<?> owner = member.getDeclaringClass();
    boolean required =
        member instanceof AnnotatedParameter
            && member.getRawType().isPrimitive()
            && owner.isRecord()
            && !isCustomised(owner)
            && !leavesOut(config, owner, member.getRawType());
    return required ? true : null;
  }

  /** Such a record may not write all its components, and can itself say which are required. */
  private static boolean isCustomised(Class<?> record) {
    Constructor<?>[] constructors = record.getDeclaredConstructors();
    return Stream.<AnnotatedElement[]>of(
            new AnnotatedElement[] {record},
            record.getMethods(),
            record.getDeclaredFields(),
            constructors,
            Arrays.stream(constructors)
                .flatMap(made -> Arrays.stream(made.getParameters()))
                .toArray(AnnotatedElement[]::new))
        .flatMap(Arrays::stream)
        .flatMap(element -> Arrays.stream(element.getAnnotations()))
        .anyMatch(mark -> mark.annotationType().isAnnotationPresent(JacksonAnnotation.class));
  }

  /** A mapper that may leave zeros out must be able to read what it wrote. */
  private static boolean leavesOut(MapperConfig<?> config, Class<?> record, Class<?> primitive) {
    Include rule =
        config
            .getDefaultInclusion(record, primitive, config.getDefaultPropertyInclusion())
            .getValueInclusion();
    return rule == Include.NON_DEFAULT
        || rule == Include.CUSTOM
        || config.findMixInClassFor(record) != null;
  }
}
