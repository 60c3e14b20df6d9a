package dev.belay.provisioner.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                     | bigint
          {'type':'number'}                      | double precision
          {'type':['number','null']}             | double precision
          {'type':['number','string']}           | text
          {'type':'boolean'}                     | boolean
          {'type':'string','format':'date-time'} | timestamp with time zone
          {'type':'string','format':'date'}      | date
          {'type':'string','format':'time'}      | time without time zone
          {'type':'string','format':'uuid'}      | uuid
          {'type':'string','format':'email'}     | text
          {'type':'object'}                      | jsonb
          {'type':'array'}                       | jsonb
          {'$ref':'#/$defs/Other'}               | jsonb
          true                                   | text
          {'$ref':'https://geojson.org/schema/Feature.json'} | jsonb
          {'$ref':'https://geojson.org/schema/Point.json'}   | geometry(Point,4326)
          {'$ref':'https://geojson.org/schema/MultiPolygon.json','crs':'epsg:25832'} | geometry(MultiPolygon,25832)
          """)
  void mapsEachType(String property, String type) {
    assertThat(columns(table("", "{'properties':{'a':" + property + "}}")))
        .containsExactly("a " + type);
  }

  @Test
  void scalarKeysAndRequiredPropertiesAreNotNull() {
    Table table =
        table(
            "",
            """
            {'required':['c','e'],'properties':{
              'b':{'x-core-primaryKey':true},'a':{'x-core-primaryKey':true},'c':{},
              'd':{'type':'array','x-core-primaryKey':true},'e':{'type':['string','null']}}}
            """);

    assertThat(table.primaryKey()).containsExactly("b", "a");
    assertThat(columns(table))
        .containsExactly("b text!", "a text!", "c text!", "d jsonb", "e text");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'properties':{'a':{}},'$defs':{'X':{'properties':{'b':{}}}}}",
        "{'$ref':'#/$defs/Y','$defs':{'X':{'properties':{'b':{}}},'Y':{'properties':{'a':{}}}}}",
        "{'definitions':{'X':{'allOf':[{'properties':{'a':{}}}]}}}",
        "{'title':'Y','$defs':{'X':{'properties':{'b':{}}},'Y':{'properties':{'a':{}}}}}",
        "{'$defs':{'X':{'enum':[1]},'Y':{'properties':{'a':{}}}}}"
      })
  void findsTheObjectThatIsTheTable(String structure) {
    assertThat(columns(table("", structure))).containsExactly("a text");
  }

  @Test
  void parentsComeFirstAndTheChildsTypeWins() {
    Table table =
        table(
            "",
            """
            {'properties':{'own':{},'n':{'type':'number'},'id':{'description':'inherited'}},
             'allOf':[{'$ref':'#/$defs/a%20b~1c'}],
             '$defs':{'a b/c':{'required':['n'],'properties':{
               'id':{'type':'integer','x-core-primaryKey':true},'n':{'type':'integer'}}}}}
            """);

    assertThat(columns(table)).containsExactly("id bigint!", "n double precision!", "own text");
  }

  @Test
  void aSharedParentIsReadOnce() {
    String twice = "[{'$ref':'#/$defs/%1$s'}" + ",{'$ref':'#/$defs/%1$s'}".repeat(20) + "]";
    String levels =
        IntStream.range(0, 14)
            .mapToObj(i -> "'" + i + "':{'allOf':" + twice.formatted(i + 1) + "},")
            .collect(Collectors.joining());

    assertThat(
            columns(
                table("", "{'title':'0','$defs':{" + levels + "'14':{'properties':{'a':{}}}}}")))
        .containsExactly("a text");
  }

  @Test
  void overridesReplaceAndAddColumnsAndEveryGeometryGetsOneSpatialIndex() {
    Table table =
        table(
            """
            ,'primaryKey':['b'],
            'columns':[{'name':'a','type':'NUMERIC','precision':8,'scale':2},
                       {'name':'b','type':'VARCHAR','length':9}],
            'geometryColumns':[{'name':'g','geometryType':'POINT','srid':3857,'dimension':3},
                               {'name':'h','nullable':false}],
            'indexes':[{'name':'by_g','columns':['g'],'method':'GIST'}]
            """,
            "{'properties':{'a':{'x-core-primaryKey':true}}}");

    assertThat(columns(table))
        .containsExactly(
            "a numeric(8,2)",
            "b character varying(9)!",
            "g geometry(PointZ,3857)",
            "h geometry(Geometry,4326)!");
    assertThat(table.geometries().get("g").crs()).isEqualTo("EPSG:3857");
    assertThat(table.indexes())
        .containsExactly(
            new Table.Index("by_g", List.of("g"), "gist"),
            new Table.Index(null, List.of("h"), "gist"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | null | no columns
          `` | {'$defs':{'X':{'properties':{}},'Y':{'properties':{}}}} | which object is the table
          `` | {'title':'X','$defs':{'X':{'$ref':'#/$defs/X'}}} | inherits from itself
          `` | {'allOf':[{'$ref':'other.json'}]} | does not contain
          `` | {'properties':{'xmin':{}}} | reserves the column name
          `` | {'properties':{'a\\u0000':{}}} | control character
          `` | {'properties':{'g':{'$ref':'https://geojson.org/schema/Point.json','crs':'WGS84'}}} | like EPSG:4326
          ,'primaryKey':['b'] | {'properties':{'a':{}}} | which is no column
          ,'primaryKey':['a','a'] | {'properties':{'a':{}}} | twice
          ,'columns':[{'name':'a','type':'int','nullable':'no'}] | null | 'nullable' must be true or false
          `` | {'properties':{'a':{'x-core-primaryKey':'yes'}}} | must be true or false
          `` | {'required':'a','properties':{'a':{}}} | 'required' must be a list
          ,'primaryKey':['a'],'PrimaryKey':['b'] | {'properties':{'a':{},'b':{}}} | is given twice
          ,'primaryKey':'a' | {'properties':{'a':{}}} | must be a list
          ,'columns':[{'name':'a','type':'text); --'}] | null | is not supported
          ,'columns':[{'name':'a','type':'varchar','length':'1)'}] | null | whole number
          ,'indexes':[{'columns':['a'],'method':'x'}] | {'properties':{'a':{}}} | is not supported
          """)
  void refusesByCause(String overrides, String structure, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> table(overrides, structure))
        .withMessageStartingWith("Table 't': ")
        .withMessageContaining(cause);
  }

  @Test
  void letterCaseAndTheSpellingOfFlagsAndNumbersMakeNoDifference() {
    Table table =
        table(
            ",'Columns':[{'name':'c','type':'varchar','length':20.0,'Nullable':'False'}]",
            "{'properties':{'a':{'type':'Integer','x-core-primaryKey':'TRUE'},'b':{'x-core-primaryKey':0}}}");
    assertThat(columns(table)).containsExactly("a bigint!", "b text", "c character varying(20)!");
    assertThat(table.primaryKey()).containsExactly("a");
  }

  @Test
  void aNameIsLimitedInBytes() {
    assertThat(Names.checked("column", "ä".repeat(31) + "a")).hasSize(32);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Names.checked("column", "ä".repeat(32)))
        .withMessageContaining("has 64 bytes");
  }

  private static Table table(String overrides, String structure) {
    return Table.of(json("{'tableName':'t'" + overrides + "}"), json(structure));
  }

  private static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text.replace('\'', '"'));
  }

  private static List<String> columns(Table table) {
    return table.columns().stream()
        .map(column -> column.name() + " " + column.type() + (column.nullable() ? "" : "!"))
        .toList();
  }
}
