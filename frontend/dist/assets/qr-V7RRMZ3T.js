import{a as o}from"./chunk-HI4N5JTP.js";import"./chunk-IAXDUO7Q.js";export{o as QrCode};
