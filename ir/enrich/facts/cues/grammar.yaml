# Small points of grammar that the readers ask about. In a pattern, "#" stands where the words in question start.
words:
  filler:
    - se|o|a|os|as|foi|foram|e(?! fo[ir])|ha|houve|havia|haviam|tinha|tem|teve|tiveram|sido|ser|esta|estava|chegou|chegaram
    - ficou|ficaram|fica|ficam|saiu|acabou|registro|registros|registrad(o|a)s?|informac(ao|oes)|relatos?|noticias?
    - de|do|da|dos|das|sobre|sinais|indicios|mais|outr(o|a)s?|ainda|possiveis|qualquer|confirmacao|ate|momento|agora
    - militar(es)?|pms?|agentes?|bombeiros?|criancas?|alunos?|funcionarios?|clientes?|motoristas?|condutor(es)?|pessoas?|vitimas?|suspeit(o|a)s?|envolvidos|ocupantes|passageir(o|a)s?|morador(es|a)?|policia(l|is)|autor(es)?
    - del(e|a)s|uma?|deixa|deixou|deixar|sofreu|sofreram|precisou|precisaram|apresentava|conseguiu|conseguiram
    - localizad(o|a)s?|identificad(o|a)s?|ou|resultou|em|causou|houvesse|que|trata|alerta|possui|queixa|<small_number>
  thing:
    - <a_vehicle>|<a_model>|casas?|residencias?|imovel|portao|muro|fachada|loja|predio|drogas?|cocaina|maconha|tabletes|pacotes|cargas?|armas?|material|mercadorias?|objetos?
    - imoveis|tiros|disparos|quilos|toneladas|celulares|aparelhos|mandados|caixas|pistolas|fuzis|produtos|barracos|hectares|cabecas
    - entorpecentes?|fardos|tijolos|volumes|materiais|ilicitos?|cigarros|dinheiro|municoes|revolver|pistola|espingarda|produto|corpos
cues:
  thing:
    pattern: <thing>
    yes: [ônibus]
    no: [romeiros]
  denial:
    pattern:
      - '(nao|n|ninguem|ngm|ning|nenhuma?|nem|nada|nunca|sem|zero)( <filler>){0,6} #'
      - '(quase( (foi|foram))?|por pouco nao|poderiam?( ter)?( sido)?|podem? ser|podia ter( sido[^.,]{0,30})?|possive(l|is)|presumid[oa]|(temia|achou|achei|achavam?|pensou) que( [a-z]+)?|evit[a-z]+( que)?( [a-z]+)?|medo de( ser)?|escap[a-z]+ d[ae]( ser)?|antes de ser|risco de( ser)?|para nao( ser)?|nega(ram|m)?( ter)?|(dando|dado|dada|dao|davam|deram) (como|por)|se (tiver|houver|rolar|for)|sei( se)?|nao (houve|ha)( [a-z]+,){1,2}( [a-z]+ (ou|nem))?|em caso de|pode(m|ra)? (causar|levar a)|deve(m|ra)? ser) #'
    yes: ["ninguém foi #", "Não houve feridos nem #", "não há informações sobre #", "quase #"]
    no: ["não resistiu e #", "não sabia de nada e foi #", "sem documentos, foi #"]
  denied_after:
    pattern: (ainda )?(nao|n)( foi)? confirmad[oa]|(nao|n) (houve|teve|ha|tem)(?=[.,;!]|$)|(ngm|ninguem|nenhuma?)(?=[.,;!]|$)
    yes: ["não houve."]
    no: [não houve prisões]
  of_this_event:
    pattern:
      - (segundo [^,.]+, )?(o|a) (crime|caso|fato|acidente|homicidio|assassinato|roubo|assalto|furto|ataque|feminicidio|latrocinio|batida|colisao)( [a-z]+)? (aconteceu|ocorreu|foi (registrad|cometid|praticad)[oa]|foi em|e de)
      - (a vitima|ele|ela) (foi|morreu|havia sido) ?(mort|assassinad|balead|encontrad|esfaquead)?[oa]?(?<!ele foi)(?<!ela foi)
    yes: [O crime aconteceu em março, A vítima foi morta em março]
    no: [Ele foi preso em 2019]
  # The time after these words is when something ended, or was done at last.
  end_time:
    pattern: '(concluid[oa]|encerrad[oa]|controlad[oa]|liberad[oa]|so|somente|apenas|ate)( (as?|de|n[ao]|pela|o|por volta d[ae]s?|(fim|inicio) da))* #'
    yes: ["A pista foi liberada às #", "o fogo durou até a #"]
    no: ["A batida foi às #"]
  as_a_noun:
    pattern: '([oa]s|d[oa]s|aos|pel[oa]s|n[oa]s) #'
    yes: ["dobrou pelos #"]
    no: ["ficaram #"]
  in_company:
    pattern:
      - (no local |na hora )?e ([oa] )?outr[oa],? (a caminho|no hospital|na ambulancia)(?![^.]* (segue|esta|passa))
      - (junto |juntamente )?(com|assim como|ao lado d[aeo]) ?([oa]s?|seus?|suas?|uma?|dois|duas|tres|outr[oa]s?)? (assaltante|suspeit|avo|mae|pai|filh|irma|espos|marido|mulher|namorad|amig|net|prim|companheir|comparsa)[a-z]*
    yes: [com a avó, no local e outro a caminho do hospital]
    no: [com um tiro]
  also:
    pattern: '(tambem|tb|tbm)( (foi|foram|ficou|ficaram|acabou|acabaram|e|sao))? #'
    yes: ["também foi #"]
    no: ["também disse que foi #"]
  unknown_number:
    pattern: '(de|sobre|ha|houve|varios|diversos|possiveis|dezenas de|deixa|deixou|com) #'
    yes: ["ainda sem o número de #"]
    no: ["dois #"]
  thing_as_subject:
    pattern: '<thing>( [a-z-]+){0,9}? (<was>|ficou|ficaram|fica|estava|estavam) #|<thing> #'
    yes: ["Ônibus da caravana são #", "a droga foi #"]
    no: ["o serralheiro foi #"]
  thing_handed_over:
    pattern: '(^|(?<=[,;] )|e )((tod[oa] )?[oa]s? )?(<thing>|tudo)(,? (?!e (foi|foram) )[a-z0-9-]+){0,6}? #'
    yes: ["Material #", "a droga, que foi #", "a carga foi apreendida e #"]
    no: ["levava maconha e foi #", "furtou a loja, foi amarrado e #"]
  after_a_thing:
    pattern: '^ ?[oa]s? <thing>(, [oa]s? <thing>)* e [oa] #'
    yes: ["A droga e o #"]
    no: ["Acharam a droga e o #"]
  preposition:
    pattern: de|d[oa]s?|por|pel[oa]s?|com|c|contra|para|pra|aos?|em|n[oa]s?|entre|sobre|segundo|conforme|sem
    yes: [pelo]
    no: [quando]
  collective_noun:
    pattern: casal|casalzinho|dupla|trio|quarteto
    yes: [casal]
    no: [ambos]
  motorcycle:
    pattern: motos?|motocicleta|motoneta
    yes: [motoneta]
    no: [motor]
  lorry:
    pattern: caminhao|carreta|bitrem|cacamba
    yes: [caminhão]
    no: [caminho]
  bus:
    pattern: onibus|coletivo|micro|van
    yes: [ônibus]
    no: [ônus]
  car:
    pattern: carro|automovel|caminhonete|camionete|picape|utilitario
    yes: [automóvel]
    no: [carroça]
  verb_follows:
    pattern: (de \d+ anos,? )?(fica|ficam|ferid[oa]s?|foi|foram|sao|e (pres|detid|ferid|balead)[oa]|acaba|foge|fogem|sai|morre|[a-z]{2,}(ou|eu|iu|ram))
    yes: [fugiu]
    no: [na rodovia]
  sexless_noun:
    pattern: vitimas?|criancas?|pessoas?|bebes?|testemunhas?|familia|grupo|quadrilha|corpos?|cadaver(es)?|individuos?|outr[oa]s?|demais|pm
    yes: [vítima]
    no: [menina]
  noun_of_both_sexes:
    pattern: "[a-z]+(istas?|[ae]ntes?)|motoras?|motocas?|jove(m|ns)|policia(l|is)|militar(es)?|menor(es)?|pedestres?|colegas?|comparsas?|caronas?|garupas?|guardas?|vigias?|indigenas?|ex|refe(m|ns)|conjuge|pia"
    yes: [motorista, jovem]
    no: [condutora]
  only_men:
    pattern: homens|rapazes|masculinos
    yes: [homens]
    no: [suspeitos]
  feminine_noun:
    pattern: "[a-z]+as?|mulher(es)?|maes?|ladras?"
    yes: [mulher, condutora]
    no: [homem]
  about:
    pattern: '(cerca de|quase|mais de|aproximadamente|aprox|uns|umas|perto de|em torno de|pelo menos|ao menos|aproximado de) #'
    yes: ["cerca de #"]
    no: ["com #"]
  besides:
    pattern: '(mais|outr[oa]s|alem de|ainda) #'
    yes: ["e outros #"]
    no: ["mais de #"]
  in_all:
    pattern: '(total|totaliz[a-z]+|ao todo|som(a|am|ou|aram|ando|ados|adas)|pesagem)( [a-z,]+){0,5} #'
    yes: ["totalizando #", "ao todo , foram apreendidos #"]
    no: ["havia #"]
  weight_of_each:
    pattern: (de [a-z]+ )?(cada|por (mes|semana|dia|viagem))
    yes: [cada, de maconha por mês]
    no: [de maconha]
  before_a_drug:
    pattern: (uma? )?(substancias?|produtos?|materia(l|is)|tabletes?|tijolos?|pasta|cloridrato|pedras?|porcoes|flor(es)?|folhas|pura|derivados?|variedade|comprimidos|fardos|ilicitos?|farinha(?! de))
    yes: [substância análoga à maconha]
    no: [farinha de mandioca]
