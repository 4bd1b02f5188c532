package io.spindle.connectors.parquet;

import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode;
import io.spindle.engine.column.Fields;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column, or a part of a nested one. Only leaves are stored, each as a series of entries with two
 * levels: the depth of the list in which the entry is a further member, and how many of the
 * optional and repeated steps down to the leaf are there.
 */
sealed interface Field {
  /** Which of a leaf's entries start a value of this field, null or not. */
  Slots slots();

  /** The definition level from which a value is not null. */
  int defined();

  /** The leaves, in the order of the file. */
  Stream<Leaf> leaves();

  /** The entries that start a row, or a member of the list with these levels. */
  record Slots(int repetition, int definition) {
    static final Slots ROWS = new Slots(0, 0);

    boolean include(int entryRepetition, int entryDefinition) {
      return entryRepetition <= repetition && entryDefinition >= definition;
    }
  }

  /** The leaf that has this number in the file. */
  record Leaf(Slots slots, int defined, int number) implements Field {
    @Override
    public Stream<Leaf> leaves() {
      return Stream.of(this);
    }
  }

  record Struct(Slots slots, int defined, Fields names, List<Field> fields) implements Field {
    @Override
    public Stream<Leaf> leaves() {
      return fields.stream().flatMap(Field::leaves);
    }
  }

  /** A list, or a map as a list of keys with their values. */
  record ListOf(Slots slots, int defined, Field member) implements Field {
    @Override
    public Stream<Leaf> leaves() {
      return member.leaves();
    }
  }

  /** A file's columns. */
  static Struct rootOf(FileSchema schema) {
    return struct(schema.getRootNode(), Slots.ROWS);
  }

  private static Field of(SchemaNode node, Slots slots) {
    return node.repetitionType() == RepetitionType.REPEATED
        ? new ListOf(slots, node.maxDefinitionLevel() - 1, one(node, membersOf(node)))
        : one(node, slots);
  }

  /** One value of a node, whether or not the node repeats. */
  private static Field one(SchemaNode node, Slots slots) {
    if (node instanceof SchemaNode.PrimitiveNode leaf) {
      return new Leaf(slots, leaf.maxDefinitionLevel(), leaf.columnIndex());
    }
    SchemaNode.GroupNode group = (SchemaNode.GroupNode) node;
    SchemaNode repeated = group.children().size() == 1 ? group.children().getFirst() : null;
    if (repeated == null
        || repeated.repetitionType() != RepetitionType.REPEATED
        || !(group.isList() || group.isMap())) {
      return struct(group, slots);
    }
    SchemaNode member = group.isList() ? group.getListElement() : repeated;
    return new ListOf(slots, group.maxDefinitionLevel(), one(member, membersOf(repeated)));
  }

  private static Struct struct(SchemaNode.GroupNode group, Slots slots) {
    if (group.children().isEmpty()) {
      throw new UnsupportedOperationException("it has no columns, or a struct without fields");
    }
    return new Struct(
        slots,
        group.maxDefinitionLevel(),
        new Fields(group.children().stream().map(SchemaNode::name).toList()),
        group.children().stream().map(child -> of(child, slots)).toList());
  }

  private static Slots membersOf(SchemaNode repeated) {
    return new Slots(repeated.maxRepetitionLevel(), repeated.maxDefinitionLevel());
  }
}
