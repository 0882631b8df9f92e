function read(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type !== "number" && field.type !== "range") return field.value;
  return field.value === "" ? null : Number(field.value);
}

export class FormDataExtended extends FormData {
  constructor(form) {
    super(form);
    const counts = (field) => field.name && !field.disabled && (field.type !== "radio" || field.checked);
    const fields = [...form.elements].filter((field) => field.localName !== "button" && counts(field));
    this.object = Object.fromEntries(fields.map((field) => [field.name, read(field)]));
  }
}
