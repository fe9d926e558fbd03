"""A course that uses every construct of MyST that is rendered."""

from hosting import make_course

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100" width="600" height="200">'
    '<path d="M10 90 80 30l70 40 70-55 70 50" fill="none" stroke="teal" stroke-width="3"/></svg>'
)

FIRST = r"""(inicio)=
# El agua que cae

% Secreto uno.

<!--
Secreto dos.

```{pregunta} descartada
¿{eval}`no_existe`?
```
-->

```{code-cell}
:tags: [remove-cell]
g, precio = 9.80665, 4.5
```

(medir)=
## Cómo se mide

Llueve<!-- Secreto tres. --> desde {eval}`2024`[^fuente] en el 80
% de los días. El pluviómetro cuesta {eval}`precio` €, o $5 la hora y $10 el día. Y 3$ por litro.
Pulsa {kbd}`Ctrl`, mide el H{sub}`2`O y pregunta en la {abbr}`OMM (Organización Meteorológica)`.

Cuenca
: El terreno que vierte a un río.

- [x] Vaciar el embudo
- [ ] Apuntar la hora

::::{warning} Se evapora
si lo dejas al sol.

```{figure} linea.svg
:name: fig:linea
:width: 70%
La lluvia de {eval}`1999`, mes a mes.
```

:::{admonition} Con `litros` y $x^2$
:class: tip, dropdown
```{codigo} agua.litros
```
:::
::::

## Las cuentas {#cuentas}

$$
v = \sqrt{2 g h}
$$ (caida)

\begin{align} a &= b + 1 \\ c + d &= e \end{align}

La {numref}`fig:linea` y la ecuación {eq}`caida` valen si {math}`h < 3`. Mira la
{numref}`tabla %s <meses>`, {ref}`rios`, {doc}`rios`, [](#cuentas), [otra vez](medir),
una {term}`riada` y [el manual][manual].

```{list-table} Dos meses
:name: meses
:header-rows: 1
* - Mes
  - Litros
* - Enero
  - **41**
```

```{csv-table}
:file: datos/lluvia.csv
:header-rows: 1
```

1. Escribe:

   ```{code-block} python
   :linenos:
   :emphasize-lines: 2
   :caption: El total
   total = 0
   total += 41  # % no es un comentario
   ```

```{include} _comun.md
```

![Una gota](gota.webm)

```{code-cell}
from IPython.display import HTML, Markdown, Math, display
display(Markdown("| Mes | Litros |\n|---|--:|\n| <b>Mayo</b> | 7 |"), Math("x^2"), HTML("<i>i</i>"))
```

```{code-cell}
:tags: [raises-exception]
print("antes")
1 / 0
```

```{code-cell}
:tags: [hide-output, remove-stderr]
import sys
print("plegada", g); print("ruido" * 2, file=sys.stderr)
```

```{code-cell}
:tags: [skip-execution]
input()
```

:::{pregunta} gravedad
:tipo: numero
¿Cuánto vale `g`?

% Secreto cuatro.
- [x] {eval}`g`
  > Eso es.
- [ ] {eval}`6.022e23`
  > Eso es un mol.
:::

+++ {"tags": ["remove-cell"]}

Secreto cinco.

+++

[^fuente]: Según la estación, que abrió en {eval}`1987`.

[manual]: https://example.org/manual
"""


def myst_course(root):
    lessons = {
        "01-lluvia.md": FIRST,
        "02-rios.md": "# Los ríos\n\n(rios)=\n## Río *abajo*\n\nVuelve a {ref}`inicio`.\n",
        "_comun.md": "% Secreto seis.\n:::{tip}\nMide siempre a la misma hora.\n:::\n",
        "glosario.md": "## riada\n% Secreto siete.\nUna crecida.\n",
        "datos/lluvia.csv": 'Lugar,Litros\nVigo,"1,5"\n',
        "linea.svg": SVG,
        "gota.webm": b"\x1aE\xdf\xa3",
    }
    return make_course(root, lessons, library={"agua.py": "def litros(mm):\n    return mm\n"})
