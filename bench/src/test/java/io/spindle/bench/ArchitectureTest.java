package io.spindle.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Lives here because only this module has all the others on its class path. */
class ArchitectureTest {
  private static final JavaClasses SPINDLE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.spindle");

  @Test
  void modulesDependDownwardOnly() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("engine")
        .definedBy("io.spindle.engine..")
        .layer("connectors")
        .definedBy("io.spindle.connectors..")
        .layer("spl")
        .definedBy("io.spindle.spl..")
        .layer("sql")
        .definedBy("io.spindle.sql..")
        .layer("jdbc")
        .definedBy("io.spindle.jdbc..")
        .layer("cli")
        .definedBy("io.spindle.cli..")
        .layer("bench")
        .definedBy("io.spindle.bench..")
        .whereLayer("engine")
        .mayNotAccessAnyLayer()
        .whereLayer("connectors")
        .mayOnlyAccessLayers("engine")
        .whereLayer("spl")
        .mayOnlyAccessLayers("engine")
        .whereLayer("sql")
        .mayOnlyAccessLayers("engine")
        .whereLayer("jdbc")
        .mayOnlyAccessLayers("engine", "spl", "sql")
        .whereLayer("cli")
        .mayOnlyAccessLayers("engine", "spl", "sql", "jdbc")
        .whereLayer("bench")
        .mayNotBeAccessedByAnyLayer()
        .check(SPINDLE);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.spindle.(**)").should().beFreeOfCycles().check(SPINDLE);
  }

  @Test
  void spindleIsPureJava() {
    noClasses().should().dependOnClassesThat().haveSimpleName("Unsafe").check(SPINDLE);
    noMethods().should().haveModifier(JavaModifier.NATIVE).check(SPINDLE);
  }
}
