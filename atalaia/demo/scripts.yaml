# What the demo's invented reporters write from. Every event and person here is fiction.
# A|B inside braces is a choice; a name inside braces is a fact of the event, the same in each report of it.
# `retold` is the event in another portal's words, and `follow_up` what is told of it a day later. `incident` is what
# really happened, which no portal serves: the tests compare Atalaia's incidents with it.
facts:
  town: [Curitiba, Curitiba, Curitiba, Londrina, Londrina, Maringá, Maringá, Cascavel, Cascavel, Ponta Grossa,
         Foz do Iguaçu, Foz do Iguaçu, Guarapuava, Paranaguá, São José dos Pinhais, Umuarama, Pato Branco,
         Apucarana, Campo Mourão, Francisco Beltrão, Paranavaí, Guaíra, Telêmaco Borba, Jacarezinho, Irati,
         União da Vitória, Cianorte, Guaratuba, Cornélio Procópio, Ivaiporã]
  district: [Jardim das Gralhas, Jardim Pinhão, Alto da Neblina, Parque dos Ipês, Recanto do Sabiá, Parque da Geada,
             Jardim Cambuí, Morro do Vento, Vale das Bromélias, Conjunto Andorinhas, Jardim Quaresmeira,
             Pouso dos Tropeiros, Bosque da Imbuia, Monte Sereno, Portal das Acácias, Jardim Erva-Mate]
  street: [Rua das Pitangueiras, Avenida dos Jequitibás, Rua do Moinho Velho, Travessa das Camélias,
           Avenida das Cerejeiras, Rua dos Tucanos, Rua da Olaria, Alameda dos Manacás, Rua das Garças,
           Avenida do Entardecer, Rua dos Cafezais, Rua da Pedreira, Estrada das Taquaras, Rua do Engenho]
  road: [BR-277, BR-376, BR-369, BR-116, BR-163, PR-323, PR-445, PR-151]
  car: [hatch prata, sedã preto, furgão branco, utilitário vermelho, jipe verde, esportivo azul]
  drug: [maconha, cocaína, crack, haxixe]
  shop: [farmácia, padaria, joalheria, lotérica, loja de celulares, distribuidora de bebidas]
  goods: [cigarros, agrotóxicos, perfumes, celulares, vinhos]
  name: [Olavo, Nereu, Ivo, Tadeu, Elói, Ciro, Plínio, Lauro, Aldo, Breno, Dirceu, Ênio, Hélio, Jonas, Valmor, Zeno]
  surname: [Fabulski, Inventini, Ficcioni, Supostek, Imaginelli, Lendowski, Quimerato, Mitolek, Hipotetti, Contarovo]
  code: [Gralha Azul, Minuano, Cerração, Sentinela, Pinha Seca, Vento Sul, Barreado, Candeia, Geada Negra]
scripts:
  - section: policia
    weight: 5
    titles: ["Polícia apreende {n} quilos de {drug} em {town}", "Suspeito de tráfico de drogas é preso com {drug} em {town}",
             "Denúncia leva PM a depósito de drogas em {town}"]
    text:
      - "A Polícia Militar {apreendeu|encontrou|localizou} {today} {n} quilos de {drug} {em uma casa|em um barracão|em um terreno} da {street}, no {district}, em {town}."
      - "{A droga|O entorpecente|A carga} estava {escondida no forro|dentro de um {car}|enterrada em tonéis}. Um homem de {age} anos {foi preso em flagrante|recebeu voz de prisão} por tráfico de drogas."
      - "{Balanças de precisão|Cadernos de contabilidade|Rádios comunicadores} e R$ {money} {também foram recolhidos|seguiram para a delegacia}."
    incident: {kind: apreensao_drogas, arrested: 1, drugs_kg: "{n}"}
    retold:
      titles: ["Rotam estoura ponto de tráfico no {district}"]
      text:
        - "Às {clock} de {date}, após denúncia, a equipe deslocou até o {district}, em {town}, onde foram localizados tabletes de substância análoga a {drug}, totalizando {n} kg."
        - "Um masculino de {age} anos recebeu voz de prisão e foi conduzido à delegacia."
  - section: policia
    weight: 3
    titles: ["Homem de {age} anos é morto a tiros em {town}", "Polícia Civil investiga homicídio no {district}, em {town}"]
    text:
      - "Um homem de {age} anos foi {assassinado a tiros|morto com {few} disparos} na {hour} {of_day} na {street}, no {district}, em {town}."
      - "{Testemunhas contaram|Vizinhos disseram} que {o atirador fugiu|os autores escaparam} em um {car}. {O Samu foi chamado, mas a vítima já estava morta|A perícia recolheu cápsulas na calçada}."
      - "A Delegacia de Homicídios {abriu inquérito|procura imagens de câmeras} para {esclarecer o assassinato|identificar o autor do crime}."
    incident: {kind: homicidio, dead: 1}
    retold:
      titles: ["Tiros assustam moradores do {district}", "Execução mobiliza a polícia em {town}"]
      text:
        - "Moradores do {district}, em {town}, ouviram uma sequência de estampidos por volta das {clock} {of_day}. Ao sair de casa, acharam um vizinho de {age} anos baleado na calçada."
        - "Ele morreu antes da chegada do socorro. O corpo foi levado ao IML de {other_town}."
    follow_up:
      titles: ["Identificado homem assassinado em {town}"]
      text:
        - "Foi identificado como {name} {surname}, de {age} anos, o homem assassinado {on_day} no {district}, em {town}."
        - "Natural de {other_town}, ele será sepultado na cidade natal. Ninguém foi preso."
  - section: policia
    weight: 2
    titles: ["Homem é baleado no {district}, em {town}"]
    text:
      - "Um homem de {age} anos foi baleado {today}, por volta das {clock}, na {street}, no {district}, em {town}."
      - "O atirador fugiu em um {car}. A vítima foi levada em estado grave a um hospital de {other_town}."
    incident: {kind: tentativa_homicidio, injured: 1}
    retold:
      titles: ["PM atende tentativa de homicídio em {town}"]
      text:
        - "Em {date}, às {clock}, a equipe foi acionada para o {district}, em {town}, onde um masculino de {age} anos fora alvejado por disparos de arma de fogo."
        - "O autor evadiu-se. Realizado patrulhamento, sem êxito."
    follow_up:
      titles: ["Morre no hospital homem baleado em {town}"]
      text:
        - "Morreu no hospital de {other_town} o comerciante {name} {surname}, de {age} anos. Ele estava internado desde que foi baleado, {on_day}, no {district}, em {town}."
        - "O caso passa a ser investigado como homicídio."
      incident: {kind: homicidio, dead: 1, injured: 0}
  - section: policia
    weight: 4
    titles: ["Assaltantes roubam {shop} em {town}", "Dupla armada assalta {shop} e foge com R$ {money} em {town}"]
    text:
      - "{Dois ladrões|Assaltantes encapuzados} {roubaram|assaltaram} uma {shop} da {street}, em {town}, na {hour} {of_day}."
      - "{Os funcionários foram rendidos|Uma atendente de {age} anos foi ameaçada} e {entregaram|os criminosos levaram} R$ {money}. {Ninguém se feriu|O roubo durou {few} minutos}."
      - "A polícia {procura|encontrou abandonado no {district}} o {car} usado {no assalto|na fuga}."
    incident: {kind: roubo}
    retold:
      titles: ["Comércio da {street} é alvo de ladrões"]
      text:
        - "Dois homens anunciaram o assalto às {clock} {of_day} em uma {shop} da {street}, em {town}, e esvaziaram o caixa."
        - "O prejuízo foi de R$ {money}. A dupla escapou em um {car}."
    follow_up:
      titles: ["Suspeito de assalto a {shop} é preso em {other_town}"]
      text:
        - "A Polícia Civil prendeu em {other_town} um suspeito do roubo a uma {shop} da {street}, ocorrido {on_day} em {town}."
        - "Com ele estava parte dos R$ {money} levados."
      incident: {arrested: 1}
  - section: policia
    weight: 2
    titles: ["PM apreende fuzil e {n} munições em {town}", "Homem é preso por porte ilegal de arma em {town}"]
    text:
      - "Policiais militares apreenderam {today} {um fuzil, duas pistolas|um fuzil, um revólver} e {n} munições em um {car} parado na {street}, em {town}."
      - "O motorista, de {age} anos, {foi preso|acabou detido} por porte ilegal de arma de fogo. {As armas tinham a numeração raspada|O armamento seguirá para perícia}."
    incident: {kind: apreensao_armas, arrested: 1}
  - section: policia
    weight: 2
    titles: ["Homem é preso por violência doméstica em {town}", "Patrulha Maria da Penha prende agressor em {town}"]
    text:
      - "Um homem de {age} anos foi preso {today} no {district}, em {town}, por {agredir|ameaçar} a ex-companheira e descumprir uma medida protetiva."
      - "A mulher {acionou o botão do pânico|pediu ajuda a vizinhos} na {hour} {of_day}. O caso de violência doméstica {seguiu para a|é apurado pela} Delegacia da Mulher, com base na Lei Maria da Penha."
    incident: {kind: violencia_domestica, arrested: 1}
  - section: policia
    weight: 1
    titles: ["Suspeito de importunação sexual é preso em {town}"]
    text:
      - "A Guarda Municipal de {town} prendeu {today} um homem de {age} anos suspeito de importunação sexual em um ônibus da linha {district}."
      - "{O motorista parou o veículo|Passageiros chamaram os agentes} na {street}. A vítima foi acolhida, e a Polícia Civil investiga o crime sexual."
    incident: {kind: crime_sexual, arrested: 1}
  - section: policia
    weight: 2
    titles: ["Operação {code} cumpre {n} mandados contra facção em {town}", "Facção é alvo da Operação {code} em {town}"]
    text:
      - "A Polícia Civil deflagrou na {hour} {of_day} a Operação {code}, contra uma organização criminosa que atuava em {town}."
      - "Os agentes cumpriram {n} mandados de prisão e de busca, {a maioria|parte deles} no {district}. {A Justiça bloqueou|Foram apreendidos} R$ {money} ligados à facção."
      - "A investigação de lavagem de dinheiro {durou|começou há} {few} meses."
  - section: policia
    weight: 1
    titles: ["Presos fazem motim na cadeia pública de {town}", "Rebelião na cadeia de {town} termina após {few} horas"]
    text:
      - "Cerca de {n} detentos {iniciaram uma rebelião|se amotinaram} na {hour} {of_day} na cadeia pública de {town}, no {district}."
      - "Os presos {reclamavam da superlotação|pediam transferência para uma penitenciária}. A Polícia Penal {negociou por|retomou as celas depois de} {few} horas."
  - section: transito
    weight: 5
    titles: ["Colisão na {road} deixa {few} feridos em {town}", "Acidente entre caminhão e {car} fecha a {road} em {town}"]
    text:
      - "{Uma colisão frontal|Uma batida} entre um caminhão e um {car} deixou {few} feridos no km {n} da {road}, em {town}, na {hour} {of_day}."
      - "O motorista, de {age} anos, {ficou preso às ferragens|foi socorrido pelo Siate}. {Chovia no momento do acidente|A Polícia Rodoviária apura as causas do acidente}."
      - "A pista {ficou interditada|operou em meia faixa} perto do acesso ao {district}."
    incident: {kind: acidente_transito, injured: "{few}"}
    retold:
      titles: ["Batida trava o trânsito na {road}"]
      text:
        - "Quem passou pela {road} às {clock} {of_day} enfrentou fila em {town}. No km {n}, um {car} bateu em um caminhão."
        - "Os bombeiros levaram {few} feridos ao hospital de {other_town}. Ninguém morreu."
  - section: cidades
    weight: 2
    titles: ["Incêndio destrói {shop} em {town}", "Bombeiros combatem incêndio no {district}, em {town}"]
    text:
      - "Um incêndio {destruiu|atingiu} uma {shop} na {street}, no {district}, em {town}, na {hour} {of_day}."
      - "O Corpo de Bombeiros {usou {n} mil litros de água|trabalhou por {few} horas} para conter as chamas. A Defesa Civil {interditou|vistoriou} o imóvel."
    incident: {kind: incendio}
    retold:
      titles: ["Fumaça cobre o {district}"]
      text:
        - "As chamas começaram às {clock} {of_day} nos fundos de uma {shop} da {street}, em {town}, e consumiram o estoque."
        - "Os bombeiros apagaram o fogo, e ninguém se feriu."
  - section: cidades
    weight: 1
    titles: ["Temporal alaga ruas e deixa {n} desalojados em {town}"]
    text:
      - "Um temporal com granizo provocou alagamentos no {district}, em {town}, e deixou {n} pessoas desalojadas."
      - "A Defesa Civil {distribuiu lonas|abriu um abrigo} na {street}. A enchente {derrubou|danificou} {few} pontes."
  - section: policia
    weight: 2
    titles: ["Moradora perde R$ {money} em golpe do Pix em {town}", "Golpe do falso advogado faz vítima em {town}"]
    text:
      - "Uma moradora do {district}, em {town}, perdeu R$ {money} {today}, depois de fazer {few} transferências por Pix a um golpista."
      - "O estelionatário {se passou por advogado|usou um perfil falso}. A vítima, de {age} anos, registrou boletim de ocorrência, e a Polícia Civil investiga a fraude."
    incident: {kind: golpe}
  - section: cidades
    weight: 1
    titles: ["Gaeco apura propina em licitação fictícia de {town}"]
    text:
      - "O Gaeco cumpriu {few} mandados em {town} na Operação {code}, que apura corrupção e fraude em licitação de uma autarquia imaginária."
      - "Segundo o Ministério Público, a propina chegava a R$ {money} por contrato. Houve buscas na {street} por suspeita de desvio de dinheiro público."
  - section: policia
    weight: 2
    titles: ["PRF apreende carga de {goods} contrabandeados em {town}", "Contrabando de {goods} é interceptado na {road}, em {town}"]
    text:
      - "A Polícia Rodoviária Federal apreendeu {today} {n} caixas de {goods} contrabandeados do Paraguai em um {car} na {road}, em {town}."
      - "O condutor, de {age} anos, {foi preso por|foi detido por} contrabando. A mercadoria, avaliada em R$ {money}, {foi entregue à|seguiu para a} Receita Federal."
    incident: {kind: contrabando, arrested: 1}
  - section: cidades
    weight: 1
    titles: ["Família procura homem desaparecido há {few} dias em {town}"]
    text:
      - "Um homem de {age} anos está desaparecido há {few} dias em {town}. Ele foi visto pela última vez na {street}, no {district}."
      - "Os bombeiros fazem buscas com {cães|drones}, e a Polícia Civil investiga o desaparecimento."
  - section: cidades
    weight: 1
    titles: ["Moradores bloqueiam a {road} em protesto em {town}"]
    text:
      - "Cerca de {n} manifestantes bloquearam a {road}, em {town}, em um protesto por uma passarela no {district}."
      - "A manifestação durou {few} horas, com {pneus queimados|faixas e apitos}, e foi acompanhada pela Polícia Rodoviária."
  - section: geral
    weight: 3
    titles: ["Feira {code} reúne {n} produtores em {town}", "{town} recebe feira de produtos coloniais"]
    text:
      - "A Feira {code} {reúne|leva} {n} produtores {de queijo, mel e pinhão|de vinho, cuca e erva-mate} na {street}, em {town}."
      - "A programação dura {few} dias e tem {oficinas de culinária|apresentações de viola}. A entrada é gratuita, e há ônibus extras a partir do {district}."
  - section: geral
    weight: 2
    titles: ["Escola do {district} ganha biblioteca em {town}", "Biblioteca com {n} títulos novos abre em {town}"]
    text:
      - "A escola municipal do {district}, em {town}, {inaugurou|abriu} uma biblioteca com {n} títulos novos."
      - "O espaço da {street} custou R$ {money} e terá {clube de leitura|contação de histórias} {few} vezes por mês."
  - section: geral
    weight: 2
    titles: ["Time do {district} vence e lidera a copa amadora em {town}"]
    text:
      - "O time do {district} venceu por {few} a 1 e assumiu a liderança da copa amadora em {town}, diante de {n} torcedores."
      - "O ataque {matou o jogo|decidiu} no segundo tempo, com um gol do artilheiro de {age} anos. A próxima rodada será no campo da {street}."
