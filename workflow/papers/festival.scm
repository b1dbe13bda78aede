;; Print a digit for each token of a sentence: 1 if Festival ends a phrase there.

(voice_kal_diphone)
(set! phrase_cart_tree simple_phrase_cart_tree)

(define (ends_phrase token)
  (let ((ends nil))
    (mapcar
     (lambda (word)
       (if (item.relation word 'Word)
           (set! ends (member_string (item.feat word "pbreak") '("B" "BB")))))
     (item.daughters token))
    ends))

(define (print_breaks text)
  (let ((utterance (eval (list 'Utterance 'Text text))) (token nil))
    ;; Pauses drops the punctuation from the words, and hands its breaks to the word before.
    (mapcar (lambda (module) (module utterance))
            (list Initialize Text Token_POS Token POS Phrasify Word Pauses))
    (set! token (utt.relation.first utterance 'Token))
    (format t "breaks ")
    (while token
      (format t "%s" (if (ends_phrase token) "1" "0"))
      (set! token (item.next token)))
    (format t "\n")))
