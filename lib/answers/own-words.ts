const ENGLISH = {
  notFound: "I could not find this in the documents that apply to you.",
  whichProduct: "The answer depends on the product. Which one do you mean?",
  whichPeriod:
    "The answer depends on the date, because the wording that applies to you has changed. When did it happen?",
  since: "Since DAY",
  disagree: "The documents disagree on this. Both wordings follow, so please ask a person which one counts.",
  optional: "The cover below is optional. It applies only if you have bought it.",
};

type OwnWords = typeof ENGLISH;

const TRANSLATIONS: Record<string, OwnWords> = {
  de: {
    notFound: "In den Dokumenten, die für Sie gelten, habe ich dazu nichts gefunden.",
    whichProduct: "Die Antwort hängt vom Produkt ab. Welches meinen Sie?",
    whichPeriod: "Die Antwort hängt vom Datum ab, weil sich Ihre Bedingungen geändert haben. Wann ist es passiert?",
    since: "Seit DAY",
    disagree: "Die Dokumente widersprechen sich hier. Es folgen beide Fassungen. Bitte fragen Sie nach, welche gilt.",
    optional: "Das Folgende ist eine Zusatzdeckung. Sie gilt nur, wenn Sie sie abgeschlossen haben.",
  },
  fr: {
    notFound: "Je n’ai rien trouvé à ce sujet dans les documents qui vous concernent.",
    whichProduct: "La réponse dépend du produit. Duquel s’agit-il ?",
    whichPeriod: "La réponse dépend de la date, car vos conditions ont changé. Quand cela s’est-il produit ?",
    since: "Depuis le DAY",
    disagree:
      "Les documents se contredisent sur ce point. Voici les deux textes ; demandez à un conseiller lequel s’applique.",
    optional: "La garantie ci-dessous est facultative. Elle ne s’applique que si vous l’avez souscrite.",
  },
  es: {
    notFound: "No he encontrado nada sobre esto en los documentos que le corresponden.",
    whichProduct: "La respuesta depende del producto. ¿A cuál se refiere?",
    whichPeriod: "La respuesta depende de la fecha, porque sus condiciones han cambiado. ¿Cuándo ocurrió?",
    since: "Desde el DAY",
    disagree:
      "Los documentos se contradicen en este punto. Siguen ambos textos; pregunte a una persona cuál se aplica.",
    optional: "La cobertura siguiente es opcional. Solo se aplica si la ha contratado.",
  },
  zh: {
    notFound: "在适用于您的文件中没有找到相关内容。",
    whichProduct: "答案因产品而异。请问您指的是哪一款？",
    whichPeriod: "适用于您的条款有过变更，答案因日期而异。请问是什么时候发生的？",
    since: "DAY起",
    disagree: "文件在这一点上说法不一。两种表述如下，请向人工客服确认以哪一种为准。",
    optional: "以下为可选保障，仅在您已购买时适用。",
  },
};

/** The few sentences that are Fineprint's own, in the customer's language where it has them. */
export function ownWords(language: string): OwnWords & { locale: string } {
  const words = TRANSLATIONS[language];
  return words ? { ...words, locale: language } : { ...ENGLISH, locale: "en-GB" };
}
