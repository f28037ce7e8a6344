# Words that point to another `state`, or abroad, without being its name. A road's prefix is its own state.
cues:
  road:
    pattern: (?P<state>sc|sp|ms|mt|rs|mg|go|rj|ba)[- ]\d{3}
    yes: [na MS-080]
    no: [na PR-323]
  santa_catarina: {state: SC, pattern: 'catarinenses?|floripa', yes: [a polícia catarinense], no: [dona Catarina]}
  sao_paulo:
    state: SP
    pattern: (?<!jardim )(paulistas?|paulistan[oa]s?)|castell?o branco(?=,? em)|raposo tavares
    yes: [a polícia paulista]
    no: [no Jardim Paulista]
  rio_grande_do_sul: {state: RS, pattern: 'gauch[oa]s?', yes: [município gaúcho], no: [Cidade Gauchinha]}
  mato_grosso_do_sul: {state: MS, pattern: 'sul-mato-grossenses?|dof', yes: [o DOF comunica], no: [mato grosso]}
  mato_grosso: {state: MT, pattern: '(?<!sul-)mato-grossenses?', yes: [mato-grossense], no: [sul-mato-grossense]}
  minas_gerais: {state: MG, pattern: 'mineir[oa]s?', yes: [a cidade mineira], no: [o minério]}
  rio_de_janeiro: {state: RJ, pattern: 'cariocas?|fluminenses?', yes: [a Baixada Fluminense], no: [a carroça]}
  across_the_border:
    state: abroad
    pattern: (policia|margem|lado|cidade|estrada|territorio|promotoria|departamento|solo) (paraguai[oa]|argentin[oa])|py
    yes: [a polícia paraguaia]
    no: [cigarros paraguaios]
