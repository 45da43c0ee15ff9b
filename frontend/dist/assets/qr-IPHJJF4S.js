import{a as o}from"./chunk-JJILSMLV.js";import"./chunk-7QWDEM2I.js";export{o as QrCode};
