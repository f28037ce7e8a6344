"""How a text uses a municipality's name, judged by the words around it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress, count, pairwise

from ir.enrich.frequencies import is_common
from ir.enrich.gazetteer import Entry, Gazetteer, Names, name_key, split
from ir.enrich.municipalities import STATES
from ir.enrich.words import FOLDED, word_set

ABROAD = "abroad"

_OF = word_set("de do da dos das")
_ARTICLES = word_set("o os do dos no nos ao aos pelo pelos um uma num numa as da das na nas pela pelas")
_TOWARDS = word_set("para entre ate a por sentido destino")
_JOINERS = word_set(", e ou / - para a")
_SENTENCE_ENDS = word_set(". ! ? : |") | {"\n", ""}
_OPENERS = _OF | _ARTICLES | _TOWARDS | word_set("em e ja mas hoje ontem segundo com como apos agora so")
# Heads of names that honour a town or a person.
_NAMED_THINGS = word_set("""
    rua r avenida av alameda travessa rodovia estrada praca largo viaduto trincheira ponte bairro jardim jd
    vila conjunto residencial condominio loteamento edificio rio ribeirao corrego lago teatro estadio ginasio
    palacio hotel posto shopping radio tv jornal operacao grande colegio escola parque fazenda sitio""")
_SEVERAL_THINGS = word_set("ruas avenidas rodovias bairros jardins vilas rios")
_MEDIA = word_set("folha diario jornal gazeta tribuna correio radio tv portal clube")
_STREETS = word_set("rua avenida av alameda travessa rodovia praca")
_PERSON_TITLES = word_set("""
    delegado delegada sargento tenente capitao major coronel cabo soldado dr dra doutor doutora senhor senhora
    sr sra dona prefeito prefeita vereador vereadora deputado deputada governador senador ministro juiz juiza
    promotor promotora advogado advogada professor professora padre pastor tecnico familia""")
# "<one of these> de X" makes X a town.
_TOWN_HAS = word_set("""
    municipio municipios cidade cidades prefeitura camara centro central interior rural urbana urbano norte
    sul leste oeste bairro bairros distrito ruas rodoviaria aeroporto porto catedral
""")
# There are towns by these names, but "centro de saúde" is not the middle of one.
_SERVICES = word_set("saude custodia socorro amparo")
_TOWN_LENDS = word_set("""
    prefeito prefeita vereador vereadores comarca forum morador moradora moradores natural delegacia dp sdp
    policia pm civil militar municipal bombeiros batalhao bpm samu siate iml legal upa hospital casa cadeia
    publica penitenciaria presidio estadual placa placas federal regional universitario tutelar promotoria
    criminal
""")
# "<one of these> de X" makes X a person, if it can be one.
_PERSON_HAS = word_set("""
    defesa advogado advogada filho filha mae pai esposa marido irmao irma morte corpo velorio assassinato
    prisao condenacao depoimento carro celular
""")
_REGIONS = word_set("regiao metropolitana microrregiao km quilometros distancia distante")
# A state that follows one of these is where something came from or was going, not where it happened.
_TRAVEL = word_set("""
    natural foragido foragida saiu sairam vinha vinham veio vindo vinda vindos vindas ia iria iriam seguia
    seguiria levaria destino origem rumo placas trazido trazida trazidos trazidas fronteira
""")
_TRAVEL_WORDS = 3
_TOWN_DOES = word_set("""
    tem tera teve registra registrou recebe recebeu recebera decreta decretou confirma ganha lanca abre sedia
    realiza inaugura amplia reforca soma contabiliza vive enfrenta reduz lidera entra completa fecha
    investe""")
_QUALIFIERS = _OF | word_set("""
    , ( ) - – — / no na nos em capital interior estado cidade municipio regiao norte sul leste oeste noroeste
    nordeste sudoeste sudeste centro central meio litoral sertao agreste zona metropolitana extremo pioneiro
""")
_QUALIFIER_WORDS = 8
_BEFORE_STATE_CODE = word_set(", ( - – — / em no na de do da")
_ELSEWHERE = {name_key(name): code for code, name in STATES.items()} | {
    "rio": "RJ", "recife": "PE", "minas": "MG", "paulista": "SP", "catarinense": "SC", "gaucho": "RS",
    "mineiro": "MG",
    "baiano": "BA", "cearense": "CE", "goiano": "GO", "paranaense": "PR",
    **dict.fromkeys(("eua", "estados unidos", "espanha", "argentina", "uruguai", "paraguai"), ABROAD),
    **dict.fromkeys(("portugal", "mexico", "italia", "chile", "caribe", "california", "ohio"), ABROAD),
    **dict.fromkeys(("sri lanka", "peru", "bolivia", "colombia", "venezuela", "cuba"), ABROAD),
}  # fmt: skip
_STATE_PARTS = word_set("interior litoral capital estado norte sul leste oeste lado territorio cidade serra")
_OF_A_STATE = word_set("paulista catarinense gaucho mineiro baiano cearense goiano")
_STATE_NAMES = Names(list(_ELSEWHERE))


class Use(IntEnum):
    OTHER_THING = 0  # "Rua Curitiba", "Região Metropolitana de Curitiba"
    NAMESAKE = 1  # "Paulo Castro", "o Londrina": so a bare "Castro" or "Londrina" is that too
    BARE = 2
    SUBJECT = 3  # "Reserva registra…"
    LINKED = 4  # "de Castro", "para Castro"
    OWNER = 5  # "morador de Castro", "IML de Castro": surely the town, but maybe not the scene
    LOCATED = 6  # "em Castro", "centro de Castro"


@dataclass(slots=True)
class Mention:
    entry: Entry | None  # None for a place in another state or country
    key: str
    use: Use
    state: str | None  # the state, or ABROAD, that the text puts right after the name
    start: int
    end: int


class Passage:
    """A headline or a body."""

    def __init__(self, text: str) -> None:
        self.tokens = self._split(text)
        self.words = FOLDED.of_each(self.tokens)

    def mentions(self, gazetteer: Gazetteer) -> list[Mention]:
        found = []
        for key, start, end in gazetteer.names.find(self.words):
            entry = gazetteer.entries.get(key)
            is_plain_town = entry is not None and not entry.is_ambiguous and self.word(start - 1) == "em"
            if is_plain_town or self._is_written_as_name(start, end):
                found.append(Mention(entry, key, self._use(entry, start, end), self._state(end), start, end))
        self._share_within_lists(found)
        return found

    def states(self, own: str) -> set[str]:
        """The states, and ABROAD, that are named as more than the other end of a journey."""
        return {
            state
            for state, start, _ in self.state_mentions()
            if state == own
            or self.tokens[start] == state
            or _TRAVEL.isdisjoint(self.words[max(0, start - _TRAVEL_WORDS) : start])
        }

    def state_mentions(self) -> Iterator[tuple[str, int, int]]:
        """(state or ABROAD, first token, the token after its last)"""
        for at in compress(count(), map(STATES.__contains__, self.tokens)):
            if self._is_state_code(at):
                yield self.tokens[at], at, at + 1
        for key, start, end in _STATE_NAMES.find(self.words):
            is_name = self._is_written_as_state(start, end) and self.word(start - 1) not in _NAMED_THINGS
            is_the_city = self.word(start - 1) in ("no", "do") and not self.tokens[start].islower()
            is_river = not is_the_city or self.is_capital(end) or self.word(end) in _OF
            is_plain_word = self.tokens[start].lower() == "para" or (key == "rio" and is_river)
            is_adjective = key.endswith("ense") or (
                key in _OF_A_STATE and self.word(start - 1) in _STATE_PARTS
            )
            if (is_name or is_adjective) and not is_plain_word:
                yield _ELSEWHERE[key], start, end

    def states_as_places(self) -> Iterator[tuple[str, int, int]]:
        """The `state_mentions` such as "no Paraguai" and "litoral de SC"."""
        for state, start, end in self.state_mentions():
            before, earlier, word = self.word(start - 1), self.word(start - 2), self.words[start]
            is_inside = before in ("em", "no", "na", "nos") or (before in _OF and earlier in _STATE_PARTS)
            is_whole = not self._is_name_part(end) and self.word(end) != "-"
            if (is_inside and is_whole) or (before in _STATE_PARTS and word in _OF_A_STATE):
                yield state, start, end

    def has_telling_case(self, at: int) -> bool:
        """Capitals say nothing where every word has one, as in some headlines."""
        return any(token.islower() and len(token) > 2 for token in self.tokens[max(0, at - 8) : at + 8])

    def is_adjective(self, at: int) -> bool:
        """Of a state, and not said of a part of it: "um catarinense", or a man known as "Gaúcho"."""
        return self.words[at] in _OF_A_STATE and self.word(at - 1) not in _STATE_PARTS

    def _split(self, text: str) -> list[str]:
        return split(text)

    def _is_written_as_state(self, start: int, _end: int) -> bool:
        return self.is_capital(start)

    def _is_state_code(self, at: int) -> bool:
        """Not the verb's "SE" in a headline in capitals."""
        return self.word(at - 1) in _BEFORE_STATE_CODE or self.has_telling_case(at)

    def _use(self, entry: Entry | None, start: int, end: int) -> Use:
        before, earlier = self.word(start - 1), self.word(start - 2)
        is_ambiguous = entry is None or entry.is_ambiguous
        takes_article = entry is not None and "article" in entry.traits
        if takes_article:
            before = {"na": "em", "da": "de"}.get(before, before)
        continues = self._is_name_part(end) and self.tokens[end] not in STATES

        if before == "em":
            return Use.OTHER_THING if continues and is_ambiguous else Use.LOCATED
        if before in _NAMED_THINGS or (before == "." and earlier in ("av", "r", "jd")):
            return Use.OTHER_THING
        if before in _SEVERAL_THINGS or (earlier, before) == ("com", "a"):  # "Rua Bahia com a Paranaguá"
            return Use.OTHER_THING
        if before == "de" and earlier in _PERSON_HAS and entry and "person" in entry.traits:
            return Use.NAMESAKE
        if before == "de":
            return self._use_after_of(start, is_ambiguous, continues)
        if before in _ARTICLES or before in _PERSON_TITLES or "x" in (before, self.word(end)):
            return Use.NAMESAKE
        if continues or (self._is_name_part(start - 1) and before not in _OPENERS):
            return Use.NAMESAKE
        if before in _TOWARDS and not (before == "a" and is_ambiguous):
            return Use.LINKED
        is_subject = self.word(end) in _TOWN_DOES or self.word(end) in (":", "-", "–", "—")
        return Use.SUBJECT if is_subject and (before in _SENTENCE_ENDS or before == "-") else Use.BARE

    def _use_after_of(self, start: int, is_ambiguous: bool, continues: bool) -> Use:
        owner = self.word(start - 2)
        if owner in _REGIONS or (continues and is_ambiguous):
            return Use.OTHER_THING
        if owner in _MEDIA and self.is_capital(start - 2):  # "Folha de Londrina"
            return Use.OTHER_THING
        if owner in ("centro", "central") and self.word(start) in _SERVICES:
            return Use.OTHER_THING
        if owner in _TOWN_HAS:
            return Use.LOCATED
        if owner in _TOWN_LENDS:
            return Use.OWNER
        if self._is_name_part(start - 2):
            if self.word(start - 3) in _STREETS:  # "Avenida Visconde de Guarapuava"
                return Use.OTHER_THING
            opens_sentence = self.word(start - 3) in _SENTENCE_ENDS
            if is_ambiguous and not self.tokens[start - 2].isupper():  # "João de Castro", "Jovem de Castro"
                return Use.LINKED if opens_sentence and is_common(owner) else Use.NAMESAKE
        return Use.LINKED

    def _state(self, end: int) -> str | None:
        for at in range(end, min(end + _QUALIFIER_WORDS, len(self.words))):
            if self.tokens[at] in STATES and self._is_state_code(at):
                return self.tokens[at]
            if self.word(at - 1) in ("(", "/", "-") and self.words[at] == "pr":
                return "PR"
            key = _STATE_NAMES.at(self.words, at)
            if key and (self.is_capital(at) or self.word(at - 1) in _QUALIFIERS - _OF - {","}):
                return None if self.tokens[at].lower() == "para" else _ELSEWHERE[key]
            if self.words[at] not in _QUALIFIERS:
                break
        return None

    def _share_within_lists(self, found: list[Mention]) -> None:
        """In "em Castro, Reserva e Tibagi", what shows one to be a town shows it of the others."""
        pairs = [(first, second) for first, second in pairwise(found) if self._are_listed(first, second)]
        for first, second in pairs:
            is_route = self.words[first.end] == "-" and first.use == Use.OTHER_THING
            if is_route or self.word(first.start - 1) in _SEVERAL_THINGS:  # "ruas Castro e Tibagi"
                second.use = Use.OTHER_THING
        for known, other in [*pairs, *((second, first) for first, second in reversed(pairs))]:
            if min(known.use, other.use) < Use.BARE:
                continue
            if known.entry is None and other.entry and "famous" in other.entry.traits:
                continue  # "em Goiânia e Palmas"
            if known.use >= Use.OWNER:
                other.use = max(other.use, known.use)
            elif known.entry and known.use == Use.LINKED and not known.entry.is_ambiguous:
                other.use = max(other.use, Use.OWNER)
            elif known.entry:
                other.use = max(other.use, Use.SUBJECT)

    def _are_listed(self, first: Mention, second: Mention) -> bool:
        between = self.words[first.end : second.start]
        if len(between) == 4 and between[0] == "(" and between[1].isdigit():  # "Castro (3), Tibagi (1)"
            between = between[3:]
        return len(between) == 1 and between[0] in _JOINERS

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def is_capital(self, at: int) -> bool:
        return 0 <= at < len(self.tokens) and self.tokens[at][0].isupper()

    def _is_name_part(self, at: int) -> bool:
        return self.is_capital(at) and (self.has_telling_case(at) or not is_common(self.words[at]))

    def _is_written_as_name(self, start: int, end: int) -> bool:
        """The capital in "Dois vizinhos brigam" only opens the sentence."""
        opens_sentence = self.word(start - 1) in _SENTENCE_ENDS or self.word(start - 1) in '"“'
        return self.is_capital(start) and (self.is_capital(end - 1) or not opens_sentence)
