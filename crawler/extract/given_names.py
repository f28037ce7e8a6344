"""Names common in Brazil. An unlabelled line is taken for a byline only if it holds one."""

from functools import cache

from crawler.extract.wording import fold
from ir.enrich.municipalities import load_municipalities

_NAMES = """
adilson adriana adriane adriano alan alberto alessandra alessandro alex alexandra alexandre alice aline
alisson allan alvaro amanda ana anderson andre andrea andreia andressa angela angelica angelo anna antonio
ariane arthur artur augusto barbara beatriz bernardo bianca brenda breno bruna bruno caio camila carina
carla carlos carol carolina caroline cassia cassio catarina cecilia celia celso cesar cicero cintia clara
clarissa claudia claudio cleber cleiton cristian cristiane cristiano cristina daiane daniel daniela daniele
daniella danielle danilo davi david debora denis denise diana diego diogo douglas eder edilson edson eduarda
eduardo elaine eliana eliane elias elisa elisangela elizabeth elton emanuel emerson emilia emily eric erica
erick erika evandro evelyn everton fabiana fabiane fabiano fabio fabiola fabricio fatima felipe fernanda
fernando filipe flavia flavio franciele francine francisco frederico gabriel gabriela gabriele gabriella
geovana geraldo gerson gilberto gilmar gilson giovana giovani giovanna gisele giulia giuliano glaucia
guilherme gustavo heitor helena helio heloisa henrique hugo humberto igor ines ingrid isabel isabela
isabella isabelle isadora italo ivan ivo jackson jair janaina jaqueline jean jeferson jefferson jessica
joana joao joel jonas jonathan jorge jose josiane joyce julia juliana juliane juliano julio karen karina
karine karla katia kelly lais lara larissa laura leandro leila leo leonardo leticia lidia ligia lilian livia
lorena luan luana lucas lucia luciana luciane luciano lucio luis luisa luiz luiza maicon maira manoel manuel
manuela mara marcela marcelo marcia marcio marco marcos marcus maria mariana mariane marilia marina mario
marisa marlon marta mateus matheus mauricio mauro mayara michel michele michelle miguel milena milton miriam
mirian monica monique murilo naiara natalia nathalia nayara nelson nicolas nicole nilson osmar osvaldo
otavio pablo paloma pamela paola patricia patrick paula paulo pedro priscila rafael rafaela raissa ramon
raphael raquel raul rebeca regina reginaldo reinaldo renan renata renato ricardo rita roberta roberto robson
rodolfo rodrigo roger rogerio ronaldo rosana rosangela rubens sabrina samara samuel sandra sandro sara sarah
sergio sheila sidnei silvana silvia silvio simone sofia solange sonia stephanie sueli suzana tainara tais
talita tamara tania tatiana tatiane teresa thais thalita thiago thomas tiago valdir valeria valter vanderlei
vanessa vera veronica vicente victor victoria vinicius vitor vitoria vivian viviane wagner walter washington
wellington wesley william willian wilson yasmin yuri
"""
_FAMILY_NAMES = """
almeida alves andrade araujo azevedo barbosa barros batista borges camargo cardoso carvalho castro cavalcante
correa correia costa cunha dias duarte farias fernandes ferreira fonseca freitas garcia gomes goncalves lima
lopes machado marques martins medeiros melo mendes miranda monteiro moraes morais moreira moura nascimento
nogueira nunes oliveira pereira pinto pires ramos reis ribeiro rocha rodrigues santos silva silveira soares
sousa souza tavares teixeira vieira
"""
_SURNAMES = frozenset(_FAMILY_NAMES.split())
_GIVEN_NAMES = frozenset(_NAMES.split())


def looks_like_a_person(name: str) -> bool:
    return (opens_with_given_name(name) or fold(name.rpartition(" ")[2]) in _SURNAMES) and not is_a_town(name)


def is_a_town(name: str) -> bool:
    """Many are named after people, as Francisco Beltrão is, and stand beside the date as a section."""
    return fold(name) in _towns()


@cache
def _towns() -> frozenset[str]:
    return frozenset(fold(town.name) for town in load_municipalities())


def opens_with_given_name(name: str) -> bool:
    return fold(name.partition(" ")[0]) in _GIVEN_NAMES
