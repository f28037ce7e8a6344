# The portals that Atalaia follows. An edit takes effect without a restart; `atalaia check` validates it.
#
# These addresses come from public lists of Paraná's press and are UNVERIFIED: none has been visited.
# `atalaia probe ADDRESS` shows what one offers, and `atalaia status` says which ones fail and why.
#
# A bare address is enough:      - https://portal.example
# Optional keys: name, enabled, city, tags, feeds, include, exclude, timezone, delay, selectors, verify_tls,
# render (see docs/configuration.md). Accounts, channels, mail and feeds take a kind: see docs/sources.md.
# Indent with spaces, never with tabs.

portals:
  - name: G1 Paraná
    url: https://g1.globo.com/parana
    feeds: [https://g1.globo.com/rss/g1/pr/parana/]
  - name: Gazeta do Povo
    url: https://gazetadopovo.com.br
    feeds: [https://www.gazetadopovo.com.br/feed/rss/parana.xml]
  - name: Bem Paraná
    url: https://bemparana.com.br
    city: Curitiba
  - name: Tribuna do Paraná
    url: https://tribunapr.com.br
    city: Curitiba
    feeds: [https://www.tribunapr.com.br/feed/]
  - name: CGN
    url: https://cgn.inf.br
    city: Cascavel
    feeds: [https://cgn.inf.br/feed]
  - name: CatVe
    url: https://catve.com
    city: Cascavel
    feeds: [https://catve.com/json/sitemap-news.xml]
  - name: Tarobá News
    url: https://taroba.com.br
    city: Londrina
  - name: Folha de Londrina
    url: https://folhadelondrina.com.br
    city: Londrina
    feeds: [https://www.folhadelondrina.com.br/feed]
  - name: Blog Politicamente
    url: https://blogpoliticamente.com.br
    tags: [política]
  - name: Esmael Morais
    url: https://esmaelmorais.com.br
    tags: [política]
  - name: Blog do Tupan
    url: https://blogdotupan.com.br
    city: Curitiba
    tags: [política]
  - name: Plural
    url: https://plural.jor.br
    city: Curitiba
    tags: [política]
  - name: Contraponto
    url: https://contraponto.jor.br
    tags: [política]
  - name: Paçoca com Cebola
    url: https://pacocacomcebola.com.br
    tags: [política]
  - name: Hoje PR
    url: https://hojepr.com
    tags: [política]
  - name: CBN Curitiba
    url: https://cbncuritiba.com.br
    city: Curitiba
  - name: CBN Londrina
    url: https://cbnlondrina.com.br
    city: Londrina
  - name: CBN Maringá
    url: https://cbnmaringa.com.br
    city: Maringá
  - name: CBN Cascavel
    url: https://cbncascaveloficial.com.br
    city: Cascavel
  - name: CBN Foz
    url: https://cbnfoz.com
    city: Foz do Iguaçu
  - name: CBN Ponta Grossa
    url: https://cbnpg.com.br
    city: Ponta Grossa
  - name: H2Foz
    url: https://h2foz.com.br
    city: Foz do Iguaçu
  - name: Não Viu
    url: https://naoviu.com.br
    city: Foz do Iguaçu
  - name: Click Foz
    url: https://clickfozdoiguacu.com.br
    city: Foz do Iguaçu
  - name: GDia
    url: https://gdia.com.br
    city: Foz do Iguaçu
  - name: Diário de Foz
    url: https://diariodefoz.com
    city: Foz do Iguaçu
  - name: Portal 24h
    url: https://portal24.com.br
    city: Cascavel
  - name: Preto no Branco
    url: https://pretonobranco.com.br
    city: Cascavel
  - name: A Voz do Paraná
    url: https://jornalavozdoparana.com.br
  - name: Paraná Oeste
    url: https://paranaoeste.com.br
  - name: Maringá Post
    url: https://maringapost.com.br
    city: Maringá
  - name: Angelo Rigon
    url: https://angelorigon.com.br
    city: Maringá
  - name: O Maringá
    url: https://omaringa.com.br
    city: Maringá
  - name: O Diário de Maringá
    url: https://odiariodemaringa.com.br
    city: Maringá
  - name: O Bemdito
    url: https://obemdito.com.br
    city: Umuarama
  - name: Ilustrado
    url: https://ilustrado.com.br
    city: Umuarama
  - name: Portal da Cidade Umuarama
    url: https://umuarama.portaldacidade.com
    city: Umuarama
  - name: Umuarama News
    url: https://portalumuaramanews.com.br
    city: Umuarama
  - name: Jornal de Beltrão
    url: https://jornaldebeltrao.com.br
    city: Francisco Beltrão
  - name: RBJ
    url: https://rbj.com.br
    city: Pato Branco
  - name: Agora Litoral
    url: https://agoralitoral.com.br
  - name: Folha do Litoral
    url: https://folhadolitoral.com.br
  - name: Correio do Litoral
    url: https://correiodolitoral.com
  - name: JB Litoral
    url: https://jblitoral.com.br
  - name: Portal da Cidade Jacarezinho
    url: https://jacarezinho.portaldacidade.com
    city: Jacarezinho
  - name: Portal JNN
    url: https://portaljnn.com
  - name: Folha Extra
    url: https://folhaextra.com
    feeds: [https://folhaextra.com/feed/]
  - name: Minuto Notícia
    url: https://minutonoticia.com.br
  - name: Jornal Hoje
    url: https://jhoje.com.br
  - name: Diário de Curitiba
    url: https://diariodecuritiba.com
    city: Curitiba
  - name: Paraná Portal
    url: https://paranaportal.com
  - name: Miro Ferraz News
    url: https://miroferraznews.com.br
  - name: Tribuna Hoje
    url: https://tribunahoje.jor.br
  - name: Jornal do Povo
    url: https://jornaldopovo.net
  - name: Banda B
    url: https://bandab.com.br
    city: Curitiba
    feeds: [https://www.bandab.com.br/feed/]
  - name: Diário dos Campos
    url: https://dcmais.com.br
    city: Ponta Grossa
    feeds: [https://dcmais.com.br/feed/]
  - name: Massa News
    url: https://massa.com.br
    feeds: [https://massa.com.br/feed/]
  - name: O Paraná
    url: https://oparana.com.br
    city: Cascavel
    feeds: [https://oparana.com.br/feed/]
  - name: RIC Mais
    url: https://ric.com.br
    feeds: [https://ric.com.br/feed/]
  - name: GMC Online
    url: https://gmconline.com.br
    city: Maringá
  - name: Paiquerê
    url: https://paiquere.com.br
    city: Londrina
  - name: TN Online
    url: https://tnonline.uol.com.br
    city: Apucarana
    feeds: [https://tnonline.uol.com.br/rss]
  - name: G Mais Notícias
    url: https://gmaisnoticias.com
    city: Guarapuava
    feeds: [https://gmaisnoticias.com/feed]
  - name: AEN - Agência Estadual de Notícias
    url: https://www.parana.pr.gov.br/aen/noticias
    tags: [oficial]
  - name: NP Diário
    url: https://npdiario.com
    feeds: [https://npdiario.com/feed/]
  - name: G1 Norte e Noroeste
    url: https://g1.globo.com/pr/norte-noroeste
    feeds: [https://g1.globo.com/rss/g1/pr/norte-noroeste/]
  - name: G1 Campos Gerais e Sul
    url: https://g1.globo.com/pr/campos-gerais-sul
    feeds: [https://g1.globo.com/rss/g1/pr/campos-gerais-sul/]
  - name: aRede
    url: https://arede.info
    city: Ponta Grossa
    feeds: [https://arede.info/rss]
  - name: BnT Online
    url: https://bntonline.com.br
    city: Ponta Grossa
    feeds: [https://bntonline.com.br/feed/]
  - name: O Presente
    url: https://opresente.com.br
  - name: Correio do Lago
    url: https://correiodolago.com.br
  - name: Diário do Sudoeste
    url: https://diariodosudoeste.com.br
