import type { LanguageSample } from '../../../../test/support/language-sample.ts';

export const sample: LanguageSample = {
  language: 'razor',
  files: {
    'Shop/Shop.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>\n',
    'Shop/_Imports.razor': '@using Shop.Services\n@using Shop.Parts\n',
    'Shop/Services/Basket.cs': `namespace Shop.Services;
public class Basket {
  public int Count() => 0;
  public void Clear() {}
}
public class Wishes {
  public void Clear() {}
}
`,
    'Shop/Parts/Confirm.razor': `<button @onclick="Accept">Yes</button>
@code {
  [Parameter] public EventCallback OnAccepted { get; set; }
  private Task Accept() => OnAccepted.InvokeAsync();
}
`,
    'Shop/Pages/Cart.razor': `@inject Basket Basket
@if (Basket.Count() > 0) {
  <Confirm OnAccepted="Empty" />
}
@code {
  private void Empty() { Basket.Clear(); }
}
`,
  },
  calls: [
    ['Shop/Pages/Cart.razor#Cart', 'Shop/Services/Basket.cs#Basket.Count'],
    ['Shop/Pages/Cart.razor#Cart.Empty', 'Shop/Services/Basket.cs#Basket.Clear'],
  ],
  notCalls: [['Shop/Pages/Cart.razor#Cart.Empty', 'Shop/Services/Basket.cs#Wishes.Clear']],
  reaches: [['Shop/Parts/Confirm.razor#Confirm', 'Shop/Pages/Cart.razor#Cart.Empty']],
};
