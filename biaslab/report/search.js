const box = document.getElementById("search");
if (box) {
  const cards = [...document.querySelectorAll(".card")];
  let texts;
  box.parentElement.hidden = false;
  box.addEventListener("input", () => {
    texts ??= cards.map((card) => card.textContent.toLowerCase());
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = texts.map((text) => words.every((word) => text.includes(word)));
    const count = fits.filter(Boolean).length;
    cards.forEach((card, at) => {
      card.hidden = !fits[at];
      card.open = fits[at] && words.length > 0 && count <= 5;
    });
    document.getElementById("count").textContent = `${count} of ${cards.length} match`;
  });
}
