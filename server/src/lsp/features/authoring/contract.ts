/** Takes no parameters, and answers with the snippet of a new card. */
export const NEW_CARD_REQUEST = 'a2a-lens/newCard';
