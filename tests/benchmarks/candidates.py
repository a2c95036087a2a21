"""How the search for candidates grows with the combinations: `python -m tests.benchmarks.candidates`."""

from time import process_time

from ringside.geo import find_candidates, parse_point

POSTED = parse_point("N 50° 12.500 E 008° 34.500").point
FORMULAS = {
    "a digit each": "N 50° 12.ABC E 008° 34.DEF",
    "all six in every bracket": (
        "N 50° 12.((A+B+C+D+E+F)%10)((A*B+C*D+E*F)%10)(ics(F*A+E*B+D*C)) "
        "E 008° 34.((F+2*E+3*D+C*B+A)%10)(abs(A-F+B-E+C-D)%10)((A*D*F+B*C+E)%10)"
    ),
    "six-digit numbers": "N 50° 12.(ABCDEF%997) E 008° 34.((FED*CBA+cs(ABCDEF))%1000)",
    "decimal degrees": "N 50.2ABCDEF E 8.5FEDCBA",
}
FILTERS = {"none": {}, "posted": {"posted": POSTED}, "both": {"posted": POSTED, "checksum": 50}}


def seconds(formula, digits, filters):
    unknowns = {name: range(10) if index < digits else [7] for index, name in enumerate("FEDCBA")}
    start = process_time()
    find_candidates(formula, {}, dict(sorted(unknowns.items())), **filters)
    return process_time() - start


def main():
    print(f"{'formula':26}{'filters':9}{'10^5 / 10^4':>12}{'10^6 / 10^5':>13}{'CPU s at 10^6':>15}")
    for name, formula in FORMULAS.items():
        for label, filters in FILTERS.items():
            small, medium, large = (seconds(formula, digits, filters) for digits in (4, 5, 6))
            print(f"{name:26}{label:9}{medium / small:12.1f}{large / medium:13.1f}{large:15.2f}")


if __name__ == "__main__":
    main()
