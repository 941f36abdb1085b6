import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed, type TestGraph } from '../../../../../test/support/indexed.ts';

const SHOP = {
  'Model.cs': `public class Entity { public int Id { get; set; } }
public class Order : Entity {
  public string Note { get; set; }
  public int Total => 0;
  [NotMapped] public int Draft { get; set; }
  public List<Line> Lines { get; set; }
}
public class Line { [Column("qty")] public int Count { get; init; } }
[Table("people")] public class Buyer { public string Name { get; set; } }`,
  'Shop.cs': `public class Shop : DbContext {
  public DbSet<Order> Orders { get; set; }
  public DbSet<Line> Lines => Set<Line>();
  public DbSet<Buyer> Buyers { get; set; }
}`,
  'OrderConfiguration.cs': `class OrderConfiguration : IEntityTypeConfiguration<Order> {
  public void Configure(EntityTypeBuilder<Order> builder) {
    builder.ToTable("sales");
    builder.Property(o => o.Note).HasMaxLength(9).HasColumnName("remark");
  }
}`,
};

const columnsIn = ({ symbols }: TestGraph): string[] =>
  symbols.flatMap(({ kind, qualifiedName }) => (kind === 'column' ? qualifiedName : [])).toSorted();

test('a table is named by its configuration, its attribute or its set', async () => {
  expect(columnsIn(await indexed(SHOP))).toEqual(['Lines.qty', 'people.Name', 'sales.Id', 'sales.remark']);
  const plain = await refreshed(SHOP, { 'OrderConfiguration.cs': 'class OrderConfiguration {}' });
  expect(columnsIn(plain)).toEqual(['Lines.qty', 'Orders.Id', 'Orders.Note', 'people.Name']);
});

test.each([
  ['shop.Orders.Where(o => o.Note == "").Include(o => o.Lines);', ['reads Lines', 'reads sales', 'reads sales.remark']],
  ['shop.Orders.Add(order);', ['writes sales']],
  ['shop.Update(order);', ['writes sales']],
  ['shop.Set<Buyer>().Where(b => true).ExecuteDeleteAsync();', ['writes people']],
  ['var all = (IQueryable<Buyer>)shop.Buyers; all.Count();', ['reads people']],
  ['var names = from b in shop.Buyers select b;', ['reads people']],
  ['orders.AddAsync(order);', ['writes sales']],
  ['new List<Order>().Add(order);', []],
])('%s', async (body, expected) => {
  const code = `class Till(Shop shop, IRepository<Order> orders) { void Run(Order order) { ${body} } }`;
  expect(crossingsOf(await indexed({ ...SHOP, 'Till.cs': code }), 'Run')).toEqual(expected);
});

test('a migration declares what it creates and adds, but not what undoing it would', async () => {
  const graph = await indexed({
    'First.cs': `public class First : Migration {
  protected override void Up(MigrationBuilder builder) {
    builder.CreateTable(name: "pets", columns: table => new {
      Id = table.Column<int>(),
      Kind = table.Column<int>(name: "pet_kind") });
    builder.AddColumn<int>(name: "Age", table: "owners");
  }
  protected override void Down(MigrationBuilder builder) { builder.AddColumn<int>(name: "Old", table: "owners"); }
}`,
  });
  expect(columnsIn(graph)).toEqual(['owners.Age', 'pets.Id', 'pets.pet_kind']);
  expect(graph.symbol('pets.pet_kind').line).toBe(5);
});
