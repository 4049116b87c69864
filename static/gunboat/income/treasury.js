// The treasurer's two forms: the proforma marks and totals what is amended, and a payment asks by name and sum.

function millions(text) {
  const plain = text.trim().replace("£", "").replace("−", "-").replace(/m$/i, "").trim();
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : NaN;
}

function money(sum) {
  return `${sum < 0 ? "−" : ""}£${Math.abs(sum).toLocaleString("en-GB")}M`;
}

// As the server reads it: an empty box accepts the audit, and a minus sign before a cost changes nothing.
function claimed(box) {
  const figure = millions(box.value.trim() || box.defaultValue);
  return box.hasAttribute("data-cost") ? -Math.abs(figure) : figure;
}

function total(form) {
  const boxes = [...form.querySelectorAll("input.figure")];
  for (const box of boxes) {
    box.closest(".line").classList.toggle("amended", box.dataset.audited !== "" && claimed(box) !== Number(box.dataset.audited));
  }
  const net = boxes.reduce((so, box) => so + claimed(box), 0);
  form.querySelector(".claimed output").textContent = Number.isNaN(net) ? "?" : money(net);
}

// With the payee or the sum missing there is nothing to ask, and the server says what is wrong.
function ask({ target: form }) {
  if (form.id !== "transfer") return;
  const { to, amount } = form.elements;
  const sum = millions(amount.value);
  const shown = sum > 0 ? money(sum) : amount.value.trim();
  if (to.value && shown) form.setAttribute("hx-confirm", `Pay ${shown} to ${to.selectedOptions[0].dataset.inWords}? Only Control can take it back.`);
  else form.removeAttribute("hx-confirm");
}

// Last turn's may still be on the page, if it was paid while somebody was typing in it.
const totalEach = () => document.querySelectorAll("form.proforma").forEach(total);

totalEach();
for (const name of ["input", "change", "panel:drawn"]) document.addEventListener(name, totalEach);
document.addEventListener("submit", ask, { capture: true });
