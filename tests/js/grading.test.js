import assert from "node:assert/strict";
import { test } from "node:test";
import { grade } from "../../src/aula/grading.js";

const question = (option) => ({
  type: "number",
  unit: "",
  tolerance: 0,
  options: [{ id: "a", right: true, ...option }],
});
const accepted = (option, answers) => answers.filter((typed) => grade(question(option), { typed })?.correct);

test("the exact value counts, as the printed one does", () => {
  const answers = ["9,81", "9.80665", "9,807", "9,8", "9,804"];
  assert.deepEqual(accepted({ value: 9.81, also: [9.807, 9.80665] }, answers), ["9,81", "9.80665", "9,807"]);
});

test("a power of ten may be typed in several ways", () => {
  const answers = ["6,022·10²³", "6.022e23", "6,022 x 10^23", "602200000000000000000000"];
  assert.deepEqual(accepted({ value: 6.022e23 }, [...answers, "6,022", "6,022e22"]), answers);
  assert.deepEqual(accepted({ value: 1e-34 }, ["10⁻³⁴", "10^-34", "0"]), ["10⁻³⁴", "10^-34"]);
});
