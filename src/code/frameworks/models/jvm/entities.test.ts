import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed, type TestGraph } from '../../../../../test/support/indexed.ts';

const JPA = 'import jakarta.persistence.*; import java.util.*;\n';

const CLINIC = {
  'Person.java': `${JPA}@MappedSuperclass class Person { @Id int id; String lastName; static int count; }`,
  'Owner.java': `${JPA}@Entity @Table(name = "owners") class Owner extends Person {
    @Column(name = "phone") String telephone;
    @Transient int age;
    @OneToMany(cascade = CascadeType.PERSIST) List<HousePet> pets;
    void greet() {}
  }`,
  'HousePet.java': `${JPA}@Entity class HousePet { @ManyToOne Owner owner; }`,
  'Owners.java': `import org.springframework.data.jpa.repository.*;
    interface Owners extends JpaRepository<Owner, Integer> {
      Owner findByLastNameStartingWithOrderByTelephoneDesc(String name);
      @Query("select o from Owner o left join fetch o.pets where o.telephone = :number") Owner calling(String number);
    }`,
};

const columnsIn = ({ symbols }: TestGraph): string[] =>
  symbols.flatMap(({ kind, qualifiedName }) => (kind === 'column' ? qualifiedName : [])).toSorted();

test('an entity is a table, with a column for each of its own and inherited properties', async () => {
  expect(columnsIn(await indexed(CLINIC))).toEqual([
    'house_pet.owner_id',
    'owners.id',
    'owners.last_name',
    'owners.phone',
  ]);
  const renamed = await refreshed(CLINIC, { 'Person.java': CLINIC['Person.java'].replace('lastName', 'surname') });
  expect(columnsIn(renamed)).toContain('owners.surname');
});

test("a repository's methods read what their names and their queries say", async () => {
  const graph = await indexed(CLINIC);
  expect(crossingsOf(graph, 'findByLastNameStartingWithOrderByTelephoneDesc')).toEqual([
    'reads owners',
    'reads owners.last_name',
    'reads owners.phone',
  ]);
  expect(crossingsOf(graph, 'calling')).toEqual(['reads house_pet', 'reads owners', 'reads owners.phone']);
});

test.each([
  ['owners.save(owner);', ['writes house_pet', 'writes owners']],
  ['owners.deleteById(1);', ['writes owners']],
  ['owners.findAll();', ['reads owners']],
  ['manager.find(HousePet.class, 1);', ['reads house_pet']],
  ['manager.remove(owner);', ['writes owners']],
  ['manager.createQuery("delete from HousePet p");', ['writes house_pet']],
  ['new ArrayList<Owner>().remove(owner);', []],
])('%s', async (body, expected) => {
  const code = `${JPA}class Desk { Owners owners; EntityManager manager; void run(Owner owner) { ${body} } }`;
  expect(crossingsOf(await indexed({ ...CLINIC, 'Desk.java': code }), 'run')).toEqual(expected);
});

test('what a repository inherits gives its entity', async () => {
  const code = 'class Desk { Owners owners; void run() { owners.findById(1).orElseThrow().greet(); } }';
  expect((await indexed({ ...CLINIC, 'Desk.java': code })).callees('run')).toEqual(['Owner.java#Owner.greet']);
});

test("Exposed's objects are tables", async () => {
  const graph = await indexed({
    'Users.kt': `import org.jetbrains.exposed.sql.*
object Users : IntIdTable("people") {
  val mail = varchar("email", 80).uniqueIndex()
}
fun add() = Users.insert { }
`,
  });
  expect(columnsIn(graph)).toEqual(['people.email']);
  expect(crossingsOf(graph, 'add')).toEqual(['writes people']);
});

test.each([
  ['Fruit.listAll();', 'reads fruit'],
  ['fruit.persist();', 'writes fruit'],
  ['crates.findById(1);', 'reads crate'],
  ['crates.deleteAll();', 'writes crate'],
])('with Panache, %s', async (body, expected) => {
  const imports = `${JPA}import io.quarkus.hibernate.orm.panache.*;\n`;
  const graph = await indexed({
    'Fruit.java': `${imports}@Entity class Fruit extends PanacheEntity {} @Entity class Crate {}
      class Crates implements PanacheRepository<Crate> {}`,
    'Shop.java': `class Shop { Crates crates; void run(Fruit fruit) { ${body} } }`,
  });
  expect(crossingsOf(graph, 'run')).toEqual([expected]);
});
