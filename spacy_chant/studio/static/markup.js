// Show the renderer's HTML. The page's security policy forbids inline styles, so they are set by script.

const rules = new CSSStyleSheet();
document.adoptedStyleSheets = [rules];
let adopted = "";

export function showMarkup(container, html) {
  const [, css, body] = html.match(/^<style>(.*?)<\/style>(.*)$/s);
  if (css !== adopted) rules.replaceSync((adopted = css));
  // The renderer escapes every quote in the user's text, so this finds only its own attributes.
  container.innerHTML = body.replaceAll(' style="', ' data-css="');
  for (const styled of container.querySelectorAll("[data-css]")) styled.style.cssText = styled.dataset.css;
}
