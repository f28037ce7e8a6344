import pytest

from tests.support.desk import running_desk
from tests.support.incidents import BULLETIN, DIED, FAIR, SEIZED, SHOT, STABBED, report, write

ELSEWHERE = report(
    "longe", 34, "Homem é morto a tiros em Joinville", "Um homem foi morto a tiros em Joinville (SC) hoje."
)
EARLIER = report(
    "antes", -12, "Homem é morto a tiros em Toledo", "Um homem foi morto a tiros nesta sexta (6) em Toledo."
)


@pytest.fixture
def desk(engine, writer, tmp_path):
    """On 7 and 8 March: two killings in Cianorte, a seizure in Guaíra and one outside. On the 6th, one."""
    write(writer, EARLIER, SHOT, FAIR, STABBED, BULLETIN, ELSEWHERE, SEIZED, DIED, batch=8)
    with running_desk(engine, tmp_path) as desk:
        yield desk
