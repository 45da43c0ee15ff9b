import{a as o}from"./chunk-ZVHU2BKK.js";import"./chunk-O372ORPP.js";export{o as QrCode};
